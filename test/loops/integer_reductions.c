// Each associative integer operation, also under a condition.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,form=whole | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

uint32_t sum(const uint32_t *a, uint32_t total, int n);
uint64_t difference(const uint32_t *a, uint64_t total, int n);
uint32_t product(const uint32_t *a, uint32_t total, int n);
void bitwise(uint64_t *out, const uint64_t *a, int n);
uint32_t extremes(const int16_t *a, const uint16_t *b, int n);
int count(const uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n);
  KEEP(sum(a, 5, n));
  KEEP(difference(a, 5, n));
  KEEP(product(a, 5, n));
  bitwise(INTS(uint64_t, 3), INTS(uint64_t, n), n);
  KEEP(extremes(INTS(int16_t, n), INTS(uint16_t, n), n));
  KEEP(count(bytes(n), n));
}
#else
// ASM-LABEL: sum:
// ASM: addv
uint32_t sum(const uint32_t *a, uint32_t total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) total += a[i];
  return total;
}

uint64_t difference(const uint32_t *a, uint64_t total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) total -= a[i];
  return total;
}

uint32_t product(const uint32_t *a, uint32_t total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) total *= a[i] | 1;
  return total;
}

// ASM-LABEL: bitwise:
// ASM-DAG: andv
// ASM-DAG: {{[[:space:]]}}orv
// ASM-DAG: eorv
void bitwise(uint64_t *out, const uint64_t *a, int n) {
  uint64_t all = -1, any = 0, odd = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) all &= a[i], any |= a[i], odd ^= a[i];
  out[0] = all, out[1] = any, out[2] = odd;
}

// ASM-LABEL: extremes:
// ASM-DAG: sminv
// ASM-DAG: umaxv
uint32_t extremes(const int16_t *a, const uint16_t *b, int n) {
  int16_t least = INT16_MAX;
  uint16_t most = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) {
    if (a[i] < least) least = a[i];
    if (b[i] > most) most = b[i];
  }
  return (uint32_t)least << 16 | most;
}

int count(const uint8_t *a, int n) {
  int found = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++)
    if (a[i] > 100) found++;
  return found;
}
#endif
