// Five loops that a masked remainder easily gets wrong, in our own loops and behind LLVM's.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,form=tail | FileCheck %s --check-prefix=TAIL
// TAIL-COUNT-3: vectorized remainder
#include "kernel.h"

uint32_t partly_vectorizable(uint32_t *restrict c, const uint32_t *a, const uint32_t *b, uint32_t k, int n);
void growing_down(uint32_t *restrict a, const uint32_t *b, int last);
void unrolled_unlike(uint32_t *restrict c, const uint32_t *a, const uint32_t *b, int n);
void mixed_sizes(uint32_t *restrict ints, uint64_t *restrict longs, const uint32_t *a, const uint64_t *b, int n);
void dependent_stores(uint32_t *a, int offset, uint32_t x, uint32_t y, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n), *b = INTS(uint32_t, n);
  KEEP(partly_vectorizable(INTS(uint32_t, n), a, b, 1, n));
  growing_down(INTS(uint32_t, n), b, n - 1);
  unrolled_unlike(INTS(uint32_t, n), a, b, n & -2);
  mixed_sizes(INTS(uint32_t, n), INTS(uint64_t, n), a, INTS(uint64_t, n), n);
  for (int offset = 0; offset < 300; offset = 3 * offset + 1) dependent_stores(INTS(uint32_t, n + offset), offset, 1, 2, n);
}
#else
// Right whether it is vectorized or refused.
uint32_t partly_vectorizable(uint32_t *restrict c, const uint32_t *a, const uint32_t *b, uint32_t k, int n) {
  for (int i = 0; i < n; i++) {
    c[i] = a[i] * b[i];
    k = 3 * k + 1;
  }
  return k;
}

void growing_down(uint32_t *restrict a, const uint32_t *b, int last) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i <= last; i++) a[last - i] = b[last - i] + 1;
}

void unrolled_unlike(uint32_t *restrict c, const uint32_t *a, const uint32_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i += 2) {
    c[i] = a[i] + b[i];
    c[i + 1] = a[i + 1] * b[i + 1];
  }
}

void mixed_sizes(uint32_t *restrict ints, uint64_t *restrict longs, const uint32_t *a, const uint64_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) {
    ints[i] += a[i];
    longs[i] += b[i];
  }
}

void dependent_stores(uint32_t *a, int offset, uint32_t x, uint32_t y, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} overlap check
  for (int i = 0; i < n; i++) {
    a[i] = x;
    a[i + offset] = y;
  }
}
#endif
