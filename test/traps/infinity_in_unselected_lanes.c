// Unselected and inactive lanes must be left out, not multiplied by zero, and a NaN must fail both a test and its opposite.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"
#include <math.h>

float weighted(const float *a, const uint8_t *wanted, int n);
float scaled(const float *a, float gain, int n);
void classify(int32_t *restrict out, const float *a, int n);

#if defined(DRIVER)
void drive(int n) {
  float *a = f32s(n), *positive = f32s(n);
  uint8_t *wanted = bytes(n);
  for (int i = 0; i < n; i++) {
    positive[i] += 2;
    if (!(wanted[i] &= 1)) a[i] = below(2) ? NAN : below(2) ? INFINITY : -INFINITY;
  }
  KEEP(weighted(a, wanted, n));
  KEEP(scaled(positive, INFINITY, n));
  classify(INTS(int32_t, n), a, n);
}
#else
float weighted(const float *a, const uint8_t *wanted, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    if (wanted[i]) sum += a[i];
  return sum;
}
float scaled(const float *a, float gain, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    float term = a[i] * gain;
    sum += term;
  }
  return sum;
}
void classify(int32_t *restrict out, const float *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] < 0) out[i] = 1;
    else if (a[i] >= 0) out[i] = 2;
    if (!(a[i] <= 0.5f)) out[i] ^= 4;
  }
}
#endif
