// A pragma that shapes the main loop leaves that to LLVM, and only the remainder is ours.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "kernel.h"

void width(uint32_t *restrict out, const uint32_t *a, int n);
void interleaved(uint32_t *restrict out, const uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  width(INTS(uint32_t, n), INTS(uint32_t, n), n);
  interleaved(INTS(uint32_t, n), INTS(uint32_t, n), n);
}
#else
// IR-LABEL: @width(
// IR-DAG: store <8 x i32>
// IR-DAG: @llvm.masked.store
void width(uint32_t *restrict out, const uint32_t *a, int n) {
#pragma clang loop vectorize_width(8)
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized remainder:
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

void interleaved(uint32_t *restrict out, const uint32_t *a, int n) {
#pragma clang loop interleave_count(4)
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized remainder:
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}
#endif
