// A dependence through memory limits the lanes of a step, or the order of its statements.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-v1 | FileCheck %s
#include "kernel.h"

void four_back(uint32_t *a, long n);
void repeat(uint8_t *a, long distance, long n);
void needs_reordering(uint32_t *restrict a, uint32_t *restrict b, const uint32_t *c, long n);
void promised_safe(uint32_t *out, const uint32_t *table, const uint32_t *index, long n);

#if defined(DRIVER)
void drive(int n) {
  four_back(INTS(uint32_t, n + 4), n);
  for (int distance = 0; distance < 80; distance += 1 + distance / 3) repeat(bytes(n + distance), distance, n);
  needs_reordering(INTS(uint32_t, n + 1), INTS(uint32_t, n), INTS(uint32_t, n), n);
  uint32_t *index = INTS(uint32_t, n);
  for (int i = 0; i < n; i++) index[i] = below(n);
  promised_safe(INTS(uint32_t, n), INTS(uint32_t, n), index, n);
}
#else
void four_back(uint32_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} of {{[24]}} {{NEON|fixed}}
  for (long i = 0; i < n; i++) a[i + 4] += a[i] * 3;
}

void repeat(uint8_t *a, long distance, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} overlap check
  for (long i = 0; i < n; i++) a[i + distance] = a[i];
}

void needs_reordering(uint32_t *restrict a, uint32_t *restrict b, const uint32_t *c, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    a[i] = c[i] * 3;
    b[i] = a[i + 1] + c[i];
  }
}

void promised_safe(uint32_t *out, const uint32_t *table, const uint32_t *index, long n) {
#pragma clang loop vectorize(assume_safety)
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} with gather
  for (long i = 0; i < n; i++) out[i] = table[index[i]];
}
#endif
