// Each lane runs one iteration of the outer loop, so float sums keep their order.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void filter(float *out, const float *a, const float *weights, long n, long taps);
void polynomial(double *restrict x, const double *coefficients, long n, long degree);
void matrix_product(float *restrict out, const float *a, const float *b, long rows, long columns, long depth);
void column_sums(float *restrict out, const float *a, long columns, long rows);
void nearest(int32_t *restrict out, const float *a, const float *centres, long n, int count);

#if defined(DRIVER)
void drive(int n) {
  int taps = n % 7;
  filter(f32s(n), f32s(n + taps), f32s(taps), n, taps);
  polynomial(f64s(n), f64s(taps), n, taps);
  matrix_product(f32s(2 * n), f32s(2 * taps), f32s(taps * n), 2, n, taps);
  column_sums(f32s(n), f32s(taps * n), n, taps);
  nearest(INTS(int32_t, n), whole_f32s(n), whole_f32s(taps), n, taps);
}
#else
// ASM-LABEL: filter:
// ASM-NOT: fadda
// ASM: {{fmla [vz]}}
// ASM-NOT: fadda
void filter(float *out, const float *a, const float *weights, long n, long taps) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:{{.*}} inner loop{{.*}} overlap check
  for (long i = 0; i < n; i++) {
    float total = 0;
    for (long k = 0; k < taps; k++) total += a[i + k] * weights[k];
    out[i] = total;
  }
}

// ASM-LABEL: polynomial:
// ASM: {{fm(la|ad) [vz]}}
void polynomial(double *restrict x, const double *coefficients, long n, long degree) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long i = 0; i < n; i++) {
    double value = 0;
    for (long k = 0; k < degree; k++) value = value * x[i] + coefficients[k];
    x[i] = value;
  }
}

void matrix_product(float *restrict out, const float *a, const float *b, long rows, long columns, long depth) {
#pragma clang loop vectorize(disable)
  for (long i = 0; i < rows; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
    for (long j = 0; j < columns; j++) {
      float total = 0;
      for (long k = 0; k < depth; k++) total += a[i * depth + k] * b[k * columns + j];
      out[i * columns + j] = total;
    }
}

void column_sums(float *restrict out, const float *a, long columns, long rows) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long j = 0; j < columns; j++) {
    float total = 0;
    for (long i = 0; i < rows; i++) total += a[i * columns + j];
    out[j] = total;
  }
}

void nearest(int32_t *restrict out, const float *a, const float *centres, long n, int count) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long i = 0; i < n; i++) {
    float best = 100;
    int where = -1;
    for (int k = 0; k < count; k++) {
      float distance = __builtin_fabsf(a[i] - centres[k]);
      if (distance < best) best = distance, where = k;
    }
    out[i] = where;
  }
}
#endif
