// Strides of 2, 3 and 4 use structure accesses or permutes. Register groups never pass through the stack.
// RUN: %check-run %s --options=ignore-cost,form=main,vectors=neon --options=ignore-cost,form=whole | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole,vectors=sve %clang -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=ASM --implicit-check-not='[sp'
// RUN: env LANEWISE=ignore-cost,form=main,vectors=neon %clang -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=NEON --implicit-check-not='[sp'
// NEON-DAG: ld3 { v
// NEON-DAG: st3 { v
#include "kernel.h"

void pair_products(float *restrict out, const float *a, long n);
void gray(uint8_t *restrict out, const uint8_t *rgb, long n);
void determinants(float *restrict out, const float *m, long n);
void merge_two(float *restrict out, const float *left, const float *right, long n);
void merge_three(uint8_t *restrict out, const uint8_t *r, const uint8_t *g, const uint8_t *b, long n);
void powers(float *restrict out, const float *a, long n);
void downward(float *restrict out, const float *a, long n);

#if defined(DRIVER)
void drive(int n) {
  pair_products(f32s(n), f32s(2 * n), n);
  gray(bytes(n), bytes(3 * n), n);
  determinants(f32s(n), f32s(4 * n), n);
  merge_two(f32s(2 * n), f32s(n), f32s(n), n);
  merge_three(bytes(3 * n), bytes(n), bytes(n), bytes(n), n);
  powers(f32s(4 * n), f32s(n), n);
  downward(f32s(n), f32s(3 * n), n);
}
#else
// ASM-LABEL: pair_products:
// ASM: {{ld2w|uzp1 z}}
void pair_products(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[2 * i] * a[2 * i + 1];
}

// ASM-LABEL: gray:
// ASM: ld3b
void gray(uint8_t *restrict out, const uint8_t *rgb, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ld3
  for (long i = 0; i < n; i++) out[i] = (rgb[3 * i] * 77 + rgb[3 * i + 1] * 150 + rgb[3 * i + 2] * 29) >> 8;
}

// ASM-LABEL: determinants:
// ASM: {{ld4w|uzp1 z}}
void determinants(float *restrict out, const float *m, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = m[4 * i] * m[4 * i + 3] - m[4 * i + 1] * m[4 * i + 2];
}

// ASM-LABEL: merge_two:
// ASM: {{st2w|zip1 z}}
void merge_two(float *restrict out, const float *left, const float *right, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[2 * i] = left[i], out[2 * i + 1] = right[i];
}

// ASM-LABEL: merge_three:
// ASM: st3b
void merge_three(uint8_t *restrict out, const uint8_t *r, const uint8_t *g, const uint8_t *b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} st3
  for (long i = 0; i < n; i++) out[3 * i] = r[i], out[3 * i + 1] = g[i], out[3 * i + 2] = b[i];
}

// ASM-LABEL: powers:
// ASM: {{st4w|zip1 z}}
void powers(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    float x = a[i];
    out[4 * i] = 1, out[4 * i + 1] = x, out[4 * i + 2] = x * x, out[4 * i + 3] = x * x * x;
  }
}

// ASM-LABEL: downward:
// ASM: ld3w
void downward(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ld3
  for (long i = n - 1; i >= 0; i--) out[i] = a[3 * i] * a[3 * i + 1] - a[3 * i + 2];
}
#endif
