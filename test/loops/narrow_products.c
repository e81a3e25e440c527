// A byte times the low byte of the counter, which LLVM's umull2 gets wrong on big-endian targets.
// RUN: %check-run %s --options=ignore-cost,form=whole,vectors=neon | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,form=whole,vectors=neon --big-endian
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
#include "kernel.h"

uint8_t weigh(const uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) { KEEP(weigh(INTS(uint8_t, n), n)); }
#else
uint8_t weigh(const uint8_t *a, int n) {
  uint8_t total = 5;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = n - 1; i >= 0; i--) {
    int weight = ((uint8_t)i * a[i] + 64) >> 7;
    if ((a[i] & 15) == 7) total += weight > 255 ? 255 : weight;
  }
  return total;
}
#endif
