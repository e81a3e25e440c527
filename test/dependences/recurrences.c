// An affine recurrence advances by a whole step at once.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

uint32_t generator(uint32_t *out, uint32_t state, long n);
void powers(uint32_t *out, uint32_t base, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(generator(INTS(uint32_t, n), random_bits(), n));
  powers(INTS(uint32_t, n), random_bits(), n);
}
#else
// ASM-LABEL: generator:
// ASM: {{(mla|mad|mul) [vz]}}
uint32_t generator(uint32_t *out, uint32_t state, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} affine recurrence
  for (long i = 0; i < n; i++) out[i] = state = state * 1664525 + 1013904223;
  return state;
}

void powers(uint32_t *out, uint32_t base, long n) {
  uint32_t power = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} affine recurrence
  for (long i = 0; i < n; i++) out[i] = power, power *= base;
}
#endif
