// Where the vector code has a long way in and out, the shortest runs go to the scalar loop.
// RUN: %check-run %s | FileCheck %s
#include "kernel.h"

int spread(const int *a, int n);

#if defined(DRIVER)
void drive(int n) { KEEP(spread(INTS(int, n), n)); }
#else
int spread(const int *a, int n) {
  int least = INT32_MAX, most = INT32_MIN, from = 0, to = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scalar short runs
  for (int i = 0; i < n; i++) {
    if (a[i] < least) least = a[i], from = i;
    if (a[i] > most) most = a[i], to = i;
  }
  return to - from;
}
#endif
