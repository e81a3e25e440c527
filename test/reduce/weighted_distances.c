// On big-endian targets, LLVM 22 narrows the weights of the ninth product to the wrong half.
// RUN: %check-run %s --options= --cpu neoverse-n1 --big-endian | FileCheck %s
#include "kernel.h"

uint32_t largest(const uint8_t *a, const uint8_t *b);

#if defined(DRIVER)
void drive(int n) { KEEP(largest(bytes(67), bytes(67))); }
#else
uint32_t largest(const uint8_t *a, const uint8_t *b) {
  static const uint32_t weights[] = {7, 2, 1, 2, 4, 4, 2, 1, 7};
  uint32_t most = 0;
  // CHECK: vectorized reduction: umax
#pragma unroll
  for (int i = 0; i < 9; i++) {
    uint32_t weighted = __builtin_abs(a[i / 3 * 32 + i % 3] - b[i / 3 * 32 + i % 3]) * weights[i];
    most = most > weighted ? most : weighted;
  }
  return most;
}
#endif
