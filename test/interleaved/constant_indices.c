// Indices from a constant table become permutes, and the stores of two branches one store.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM --implicit-check-not=strh
#include "kernel.h"

void reorder(int16_t *restrict out, int16_t *restrict a, const uint16_t *limits);

#if defined(DRIVER)
void drive(int n) { reorder(INTS(int16_t, 16), INTS(int16_t, 16), INTS(uint16_t, 16)); }
#else
static const uint8_t order[16] = {3, 1, 4, 15, 9, 2, 6, 5, 8, 7, 0, 13, 12, 14, 11, 10};

// ASM: tbl
void reorder(int16_t *restrict out, int16_t *restrict a, const uint16_t *limits) {
#pragma nounroll
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} constant indices
  for (int i = 0; i < 16; i++) {
    int at = order[i];
    if (a[at] > limits[at] / 4)
      out[i] = a[at] = a[at] * 3 / 8;
    else
      out[i] = a[at] = 0;
  }
}
#endif
