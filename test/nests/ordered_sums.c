// Ordered sums of one loop share the lanes of a vector, and each keeps its order and its rounding.
// RUN: %check-run %s --options=ignore-cost,vectors=neon | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,vectors=neon --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost,vectors=neon %clang -fno-math-errno -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void force(float *out, const float *x, const float *y, const float *z, long n);
void five_sums(double *out, const double *a, const double *b, long n);

#if defined(DRIVER)
void drive(int n) {
  force(f32s(3), f32s(n), f32s(n), f32s(n), n);
  five_sums(f64s(5), f64s(n), f64s(n), n);
}
#else
// ASM-LABEL: force:
// ASM: zip1
// ASM: fmla v{{[0-9]+}}.4s
// ASM-NOT: fadda
// ASM-LABEL: five_sums:
void force(float *out, const float *x, const float *y, const float *z, long n) {
  float fx = 0, fy = 0, fz = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ordered sum
  for (long i = 0; i < n; i++) {
    float dx = x[i] - out[0], dy = y[i] - out[1], dz = z[i] - out[2], square = dx * dx + dy * dy + dz * dz + 1;
    float pull = 1 / (square * __builtin_sqrtf(square));
    fx += dx * pull, fy += dy * pull, fz += dz * pull;
  }
  out[0] = fx, out[1] = fy, out[2] = fz;
}

void five_sums(double *out, const double *a, const double *b, long n) {
  double sums[5] = {0};
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ordered sum
  for (long i = 0; i < n; i++) {
    sums[0] += a[i], sums[1] += b[i], sums[2] += a[i] - b[i], sums[3] += a[i] * b[i];
    if (a[i] > 0) sums[4] += b[i] * b[i];
  }
  for (int k = 0; k < 5; k++) out[k] = sums[k];
}
#endif
