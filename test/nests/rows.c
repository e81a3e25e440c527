// Each lane walks along its own row: rows are loaded a register at a time and transposed, in remainders too.
// RUN: %check-run %s --options= --options=ignore-cost,vectors=neon | FileCheck %s
// RUN: %check-run %s --options= --big-endian | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void times_vector(float *restrict out, const float *matrix, const float *x, int rows, int columns);
void row_products(double *restrict out, const double *matrix, long rows, long columns);

#if defined(DRIVER)
void drive(int n) {
  int columns = below(20);
  times_vector(f32s(n), f32s(n * columns), f32s(columns), n, columns);
  row_products(f64s(n), f64s(n * columns), n, columns);
}
#else
// ASM-LABEL: times_vector:
// ASM: uzp1
// ASM: fmla
void times_vector(float *restrict out, const float *matrix, const float *x, int rows, int columns) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (int i = 0; i < rows; i++) {
    float total = 0;
    for (int j = 0; j < columns; j++) total += matrix[i * columns + j] * x[j];
    out[i] = total;
  }
}

void row_products(double *restrict out, const double *matrix, long rows, long columns) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long i = 0; i < rows; i++) {
    double product = 1;
    for (long j = 0; j < columns; j++) product *= 1 + matrix[i * columns + j];
    out[i] = product;
  }
}
#endif
