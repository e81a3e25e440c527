// A product that the source rounds must stay rounded, and one that it fuses must stay fused, in maps and in sums.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"
#include <math.h>

void rounded(float *restrict out, const float *a, const float *b, int n);
float rounded_dot(const float *a, const float *b, int n);
float fused_dot(const float *a, const float *b, int n);
void complex_product(float *restrict out, const float *a, const float *b, int n);

#if defined(DRIVER)
void drive(int n) {
  float *a = f32s(n), *b = f32s(n), *x = f32s(2 * n), *y = f32s(2 * n);
  rounded(f32s(n), a, b, n);
  KEEP(rounded_dot(a, b, n));
  KEEP(fused_dot(a, b, n));
  complex_product(f32s(2 * n), x, y, n);
}
#else
void rounded(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++) {
    float term = a[i] * b[i];
    out[i] += term;
  }
}
float rounded_dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    float term = a[i] * b[i];
    sum += term;
  }
  return sum;
}
float fused_dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum = fmaf(a[i], b[i], sum);
  return sum;
}
void complex_product(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < 2 * n; i += 2) {
    out[i] = fmaf(a[i], b[i], -(a[i + 1] * b[i + 1]));
    out[i + 1] = fmaf(a[i + 1], b[i], a[i] * b[i + 1]);
  }
}
#endif
