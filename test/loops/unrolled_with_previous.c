// A loop that was unrolled by hand is flat even if its first statement uses a value of the iteration before.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "kernel.h"

void products(float *a, long n);

#if defined(DRIVER)
void drive(int n) { products(f32s(4 * n + 1), n); }
#else
void products(float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} flat fields
  for (long i = 0; i < 4 * n; i += 4) {
    a[i] = a[i + 1] * a[i];
    a[i + 1] = a[i + 2] * a[i + 1];
    a[i + 2] = a[i + 3] * a[i + 2];
    a[i + 3] = a[i + 4] * a[i + 3];
  }
}
#endif
