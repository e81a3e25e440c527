// Tests on 64-bit and on narrower values meet in one mask, whose parts LLVM joins wrongly on big-endian targets.
// RUN: %check-run %s --options=ignore-cost,vectors=neon --cpu neoverse-v1 | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,vectors=neon --cpu neoverse-v1 --big-endian | FileCheck %s
#include "kernel.h"

long first_hit(const uint16_t *tags, const uint8_t *kinds, long n);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *tags = INTS(uint16_t, n);
  uint8_t *kinds = INTS(uint8_t, n);
  for (int i = 0; i < n; i++) tags[i] |= 16, kinds[i] = kinds[i] & 30 | 2;
  if (n > 0) kinds[n - 1 - n / 7] = 9;
  KEEP(first_hit(tags, kinds, n));
}
#else
long first_hit(const uint16_t *tags, const uint8_t *kinds, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = 0; i < n; i++)
    if (tags[i] == 10 || 0x8000000100000200 >> (kinds[i] & 63) & 1) return i;
  return -1;
}
#endif
