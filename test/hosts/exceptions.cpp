// Loops between calls that throw: handlers and destructors see what the scalar code would have left.
// Handlers count as rare, so only `ignore-cost` takes their loops.
// RUN: %check-run %s --options= --options=ignore-cost | FileCheck %s
#include "kernel.h"

uint32_t caught(uint32_t *out, const uint32_t *a, int n);
void unwound(uint32_t *out, int n);
void copy_up_to_zero(uint8_t *__restrict out, const uint8_t *a, int n);
void throw_if_odd(uint32_t value);

#if defined(DRIVER)
void throw_if_odd(uint32_t value) {
  if (value % 2) throw value;
}

void drive(int n) {
  KEEP(caught(INTS(uint32_t, n), INTS(uint32_t, n), n));
  try {
    unwound(INTS(uint32_t, n), n);
    copy_up_to_zero(INTS(uint8_t, n), INTS(uint8_t, n), n);
  } catch (uint32_t thrown) {
    KEEP(thrown);
  }
}
#else
uint32_t caught(uint32_t *out, const uint32_t *a, int n) {
  uint32_t sum = 0;
  try {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:
    for (int i = 0; i < n; i++) sum += a[i];
    throw_if_odd(sum);
  } catch (uint32_t thrown) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:
    for (int i = 0; i < n; i++) out[i] = a[i] ^ thrown;
  }
  return sum;
}

void unwound(uint32_t *out, int n) {
  struct Guard {
    uint32_t *out;
    int n;
    [[gnu::always_inline]] ~Guard() {
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:
      for (int i = 0, count = n; i < count; i++) out[i] += i;
    }
  } guard{out, n};
  throw_if_odd(n);
}

void copy_up_to_zero(uint8_t *__restrict out, const uint8_t *a, int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (int i = 0; i < n; i++) {
    if (a[i] == 0) throw uint32_t(i);
    out[i] = a[i];
  }
}
#endif
