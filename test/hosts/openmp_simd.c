// `omp simd` promises that iterations are independent, and its clauses limit that promise.
// RUN: %check-run %s -fopenmp-simd | FileCheck %s
#include "kernel.h"

void independent(uint32_t *out, const uint32_t *a, int n);
float sum(const float *a, int n);
void four_apart(uint32_t *a, int distance, int n);
uint32_t last(uint32_t *out, const uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  independent(INTS(uint32_t, n), INTS(uint32_t, n), n);
  KEEP(sum(whole_f32s(n), n));
  four_apart(INTS(uint32_t, n + 4), 4, n);
  KEEP(last(INTS(uint32_t, n + 1), INTS(uint32_t, 2 * n + 2), n + 1));
}
#else
void independent(uint32_t *out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} vectorized loop:
  // CHECK-NOT: overlap check
#pragma omp simd
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

float sum(const float *a, int n) {
  float total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized
#pragma omp simd reduction(+ : total)
  for (int i = 0; i < n; i++) total += a[i];
  return total;
}

void four_apart(uint32_t *a, int distance, int n) {
#pragma omp simd safelen(4)
  for (int i = 0; i < n; i++) a[i + distance] = a[i] * 3;
}

uint32_t last(uint32_t *out, const uint32_t *a, int n) {
  uint32_t value;
  int j = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
#pragma omp simd lastprivate(value) linear(j : 2)
  for (int i = 0; i < n; i++) {
    out[i] = value = a[j] + a[j + 1];
    j += 2;
  }
  return value + j;
}
#endif
