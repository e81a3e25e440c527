// A count that is known to be short takes one masked step and no loop.
// RUN: %check-run %s --options=ignore-cost -fno-unroll-loops | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=IR --implicit-check-not='!llvm.loop'
#include "kernel.h"

void thirteen(uint8_t *restrict out, const uint8_t *a);
void at_most_fifteen(uint8_t *restrict out, const uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  thirteen(bytes(13), bytes(13));
  at_most_fifteen(bytes(n & 15), bytes(n & 15), n);
}
#else
// IR-LABEL: @thirteen(
// IR: store{{.*}} x i8>
void thirteen(uint8_t *restrict out, const uint8_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} one masked step
  for (int i = 0; i < 13; i++) out[i] = a[i] + 7;
}

// IR-LABEL: @at_most_fifteen(
// IR: @llvm.masked.store
void at_most_fifteen(uint8_t *restrict out, const uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} one masked step
  for (int i = 0; i < (n & 15); i++) out[i] = a[i] + 7;
}
#endif
