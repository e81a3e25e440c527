// A cursor that runs on from row to row has a closed form.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "kernel.h"

void columns(float *restrict out, const float *a, long rows, long n);

#if defined(DRIVER)
void drive(int n) {
  int rows = 2 + n % 5;
  columns(f32s(rows * n), f32s(rows * n), rows, n);
}
#else
void columns(float *restrict out, const float *a, long rows, long n) {
  long cursor = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long i = 0; i < n; i++) {
    float total = 0;
    for (long j = 0; j < rows; j++) out[j * n + i] = total += a[cursor++];
  }
}
#endif
