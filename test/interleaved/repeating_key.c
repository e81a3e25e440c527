// A short key that repeats is looked up in a register, and is read only as far as the scalar code reads it.
// RUN: %check-run %s --options= --options=vectors=neon --options=form=whole,vectors=sve | FileCheck %s
// RUN: %check-run %s --big-endian | FileCheck %s
#include "inputs.h"

void unmask(uint8_t *a, const uint8_t *key, size_t n);

#if defined(DRIVER)
void drive(int n) { unmask(bytes(n), bytes(MIN(n, 4)), n); }
#else
void unmask(uint8_t *a, const uint8_t *key, size_t n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  for (size_t i = 0; i < n; i++) a[i] ^= key[i % 4];
}
#endif
