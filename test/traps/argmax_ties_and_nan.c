// The index of an extreme must follow the comparison's own rule for ties and NaN, and must not be cut to the element's width.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"
#include <math.h>

int first_maximum(const uint8_t *a, int n);
int last_minimum(const int32_t *a, int n);
int float_maximum(float *restrict value, const float *a, float high, int n);
int not_below(const float *a, int n);

#if defined(DRIVER)
void drive(int n) {
  static const float kinds[][4] = {{-3, -2, -1, -1}, {-1, -0.0f, 0, -1}, {1, 2, 3, NAN}, {-INFINITY, NAN, -INFINITY, NAN}};
  int length = n == 1031 ? 70001 : n;
  uint8_t *small = bytes(length);
  int32_t *words = INTS(int32_t, n);
  float *a = f32s(n), value;
  for (int k = 0; k < 4; k++) {
    for (int i = 0; i < length; i++) small[i] = k ? below(2) + (i >= length - length / 20 * k) : 0;
    for (int i = 0; i < n; i++) words[i] = INT32_MAX - below(k + 1), a[i] = kinds[k][below(4)];
    KEEP(first_maximum(small, length));
    KEEP(last_minimum(words, n));
    KEEP(not_below(a, n));
    KEEP(float_maximum(&value, a, -INFINITY, n));
    KEEP(value);
    KEEP(float_maximum(&value, a, NAN, n));
  }
}
#else
int first_maximum(const uint8_t *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (a[i] > a[best]) best = i;
  return best;
}
int last_minimum(const int32_t *a, int n) {
  int best = -1, low = INT32_MAX;
  for (int i = 0; i < n; i++)
    if (a[i] <= low) low = a[i], best = i;
  return best;
}
int float_maximum(float *restrict value, const float *a, float high, int n) {
  int best = -1;
  for (int i = 0; i < n; i++)
    if (a[i] > high) high = a[i], best = i;
  *value = high;
  return best;
}
int not_below(const float *a, int n) {
  int best = -1;
  float high = -INFINITY;
  for (int i = n - 1; i >= 0; i--)
    if (!(a[i] < high)) high = a[i], best = i;
  return best;
}
#endif
