// Running integer totals are computed across the lanes.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void prefix_sum(uint32_t *a, int n);
uint32_t offsets(uint32_t *restrict out, const uint8_t *lengths, int n);
void running_maximum(int16_t *restrict out, const int16_t *a, int n);
void running_xor(uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  prefix_sum(INTS(uint32_t, n), n);
  KEEP(offsets(INTS(uint32_t, n), bytes(n), n));
  running_maximum(INTS(int16_t, n), INTS(int16_t, n), n);
  running_xor(bytes(n), n);
}
#else
// ASM-LABEL: prefix_sum:
// ASM: {{(ext|tbl|splice) [vz]}}
void prefix_sum(uint32_t *a, int n) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scan
  for (int i = 0; i < n; i++) a[i] = total += a[i];
}

uint32_t offsets(uint32_t *restrict out, const uint8_t *lengths, int n) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scan
  for (int i = 0; i < n; i++) out[i] = total, total += lengths[i];
  return total;
}

// ASM-LABEL: running_maximum:
// ASM: {{smax [vz]}}
void running_maximum(int16_t *restrict out, const int16_t *a, int n) {
  int16_t best = INT16_MIN;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scan
  for (int i = 0; i < n; i++) out[i] = best = a[i] > best ? a[i] : best;
}

void running_xor(uint8_t *a, int n) {
  uint8_t parity = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scan
  for (int i = 0; i < n; i++) a[i] = parity ^= a[i];
}
#endif
