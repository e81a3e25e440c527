// A polynomial hash with an odd factor runs in lanes, up to a count or to a sentinel.
// RUN: %check-run %s --options= --options=ignore-cost,form=whole | FileCheck %s
// RUN: %check-run %s --options= --big-endian | FileCheck %s
#include "kernel.h"

unsigned hash_bytes(const uint8_t *a, long n);
uint64_t hash_string(const uint8_t *a);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *text = bytes(n + 1);
  for (int i = 0; i < n; i++) text[i] |= 1;
  text[n] = 0;
  KEEP(hash_bytes(text, n));
  KEEP(hash_string(text));
}
#else
unsigned hash_bytes(const uint8_t *a, long n) {
  unsigned hash = 7;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} polynomial hash
  for (long i = 0; i < n; i++) hash = hash * 31 + a[i];
  return hash;
}

uint64_t hash_string(const uint8_t *a) {
  uint64_t hash = 5381;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit,{{.*}} polynomial hash
  while (*a) hash = (hash << 5) + hash + *a++;
  return hash;
}
#endif
