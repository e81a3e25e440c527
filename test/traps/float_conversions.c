// Out-of-range values in skipped lanes must not leak into a conversion's result, and a conversion must round only once.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"
#include <math.h>

int64_t sum_in_range(const float *a, int n);
void to_bytes(uint8_t *restrict out, const float *a, int n);
void long_to_float(float *restrict out, const int64_t *a, int n);
void double_to_half(_Float16 *restrict out, const double *a, int n);

#if defined(DRIVER)
void drive(int n) {
  static const float edges[] = {NAN, INFINITY, -INFINITY, 3e9f, -3e9f, 256, 255.9f, -0.5f};
  float *a = f32s(n);
  int64_t *longs = INTS(int64_t, n);
  double *doubles = f64s(n);
  for (int i = 0; i < n; i++) {
    a[i] = below(2) ? a[i] * 400 : edges[below(8)];
    // Just above halfway between two results: rounding in two steps loses the excess.
    longs[i] = (1LL << 60) + ((int64_t)below(1000) << 37) + (1LL << 36) + 1;
    doubles[i] = 1 + below(1000) * 0x1p-10 + 0x1p-11 + 0x1p-40;
  }
  KEEP(sum_in_range(a, n));
  to_bytes(bytes(n), a, n);
  long_to_float(f32s(n), longs, n);
  double_to_half(INTS(_Float16, n), doubles, n);
}
#else
int64_t sum_in_range(const float *a, int n) {
  int64_t sum = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > -1e9f && a[i] < 1e9f) sum += (int32_t)a[i];
  return sum;
}
void to_bytes(uint8_t *restrict out, const float *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] >= 0 && a[i] < 256 ? (uint8_t)a[i] : a[i] < 0 ? 0 : 255;
}
void long_to_float(float *restrict out, const int64_t *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i];
}
void double_to_half(_Float16 *restrict out, const double *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i];
}
#endif
