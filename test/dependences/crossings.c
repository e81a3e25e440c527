// Where a store crosses another access, the scalar loop takes the crossing and the vector code both sides.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
#include "kernel.h"

void mirror(uint32_t *a, const uint32_t *restrict b, long n);
void add_middle(uint32_t *a, const uint32_t *restrict b);

#if defined(DRIVER)
void drive(int n) {
  mirror(INTS(uint32_t, n), INTS(uint32_t, n), n);
  add_middle(INTS(uint32_t, 301), INTS(uint32_t, 301));
}
#else
void mirror(uint32_t *a, const uint32_t *restrict b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scalar crossing
  for (long i = 0; i < n; i++) a[i] = a[n - 1 - i] + b[i];
}

void add_middle(uint32_t *a, const uint32_t *restrict b) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scalar crossing
  for (long i = 0; i < 301; i++) a[i] = a[150] + b[i];
}
#endif
