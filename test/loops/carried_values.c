// Values from the previous iteration, and values that are used after the loop.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,form=whole | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void deltas(uint32_t *restrict out, const uint32_t *a, uint32_t previous, int n);
uint16_t two_back(uint16_t *restrict out, const uint16_t *a, int n);
uint32_t last_value(uint32_t *a, int n);
uint8_t *final_pointer(uint8_t *restrict out, const uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *out = bytes(n);
  deltas(INTS(uint32_t, n), INTS(uint32_t, n), 9, n);
  KEEP(two_back(INTS(uint16_t, n), INTS(uint16_t, n), n));
  KEEP(last_value(INTS(uint32_t, n), n));
  KEEP(final_pointer(out, bytes(n), n) - out);
}
#else
// ASM-LABEL: deltas:
// ASM: {{splice|insr}}
void deltas(uint32_t *restrict out, const uint32_t *a, uint32_t previous, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} previous value
  for (int i = 0; i < n; i++) {
    out[i] = a[i] - previous;
    previous = a[i];
  }
}

uint16_t two_back(uint16_t *restrict out, const uint16_t *a, int n) {
  uint16_t old = 1, older = 2;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} previous value
  for (int i = 0; i < n; i++) {
    out[i] = a[i] + old - older;
    older = old, old = a[i];
  }
  return older;
}

// ASM-LABEL: last_value:
// ASM: last{{[ab]}}
uint32_t last_value(uint32_t *a, int n) {
  uint32_t last = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} last value
  for (int i = 0; i < n; i++) a[i] = last = a[i] * 3;
  return last;
}

uint8_t *final_pointer(uint8_t *restrict out, const uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) *out++ = ~a[i];
  return out;
}
#endif
