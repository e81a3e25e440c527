// Complex arithmetic stays interleaved where fcmla and fcadd round as the scalar code does.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void add_rotated(float *restrict out, const float *a, const float *b, long n);
void multiply(float *restrict out, const float *a, const float *b, long n);
void multiply_unfused(float *restrict out, const float *a, const float *b, long n);

#if defined(DRIVER)
void drive(int n) {
  add_rotated(f32s(2 * n), f32s(2 * n), f32s(2 * n), n);
  multiply(f32s(2 * n), f32s(2 * n), f32s(2 * n), n);
  multiply_unfused(f32s(2 * n), f32s(2 * n), f32s(2 * n), n);
}
#else
// ASM-LABEL: add_rotated:
// ASM: fcadd
void add_rotated(float *restrict out, const float *a, const float *b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} fcadd
  for (long i = 0; i < 2 * n; i += 2) out[i] = a[i] - b[i + 1], out[i + 1] = a[i + 1] + b[i];
}

// ASM-LABEL: multiply:
// ASM: fcmla
void multiply(float *restrict out, const float *a, const float *b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} fcmla
  for (long i = 0; i < 2 * n; i += 2) {
    out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
    out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
  }
}

void multiply_unfused(float *restrict out, const float *a, const float *b, long n) {
#pragma clang fp contract(off)
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < 2 * n; i += 2) {
    out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
    out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
  }
}
#endif
