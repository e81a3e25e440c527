// Pointers that may overlap get a run-time check, with the scalar loop as the fallback.
// RUN: %check-run %s | FileCheck %s
// RUN: %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "kernel.h"

void may_overlap(uint32_t *out, const uint32_t *a, int n);
void reads_ahead(uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n + 300);
  for (int distance = 0; distance < 300; distance += 1 + distance / 2) {
    may_overlap(a + distance, a, n);
    may_overlap(a, a + distance, n);
  }
  reads_ahead(INTS(uint32_t, n + 1), n);
}
#else
// IR-LABEL: @may_overlap(
// IR-DAG: store i32
// IR-DAG: @llvm.masked.store
void may_overlap(uint32_t *out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} overlap check
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

// IR-LABEL: @reads_ahead(
// IR-NOT: store i32
// IR: @llvm.masked.store
// IR-NOT: store i32
void reads_ahead(uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) a[i] = a[i + 1] * 3;
}
#endif
