// Loops that the source unrolls, strip-mines or peels for alignment.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void unrolled(uint32_t *restrict out, const uint32_t *a, int n);
void strip_mined(uint32_t *restrict out, const uint32_t *a, int n);
void peeled(uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  unrolled(INTS(uint32_t, n), INTS(uint32_t, n), n);
  strip_mined(INTS(uint32_t, n), INTS(uint32_t, n), n);
  peeled(bytes(n), n);
}
#else
// ASM-LABEL: unrolled:
// ASM-NOT: {{ld4|st4}}
// ASM: st1w
void unrolled(uint32_t *restrict out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} flat fields
  for (int i = 0; i + 4 <= n; i += 4) {
    out[i] = a[i] * 5;
    out[i + 1] = a[i + 1] * 5;
    out[i + 2] = a[i + 2] * 5;
    out[i + 3] = a[i + 3] * 5;
  }
}

void strip_mined(uint32_t *restrict out, const uint32_t *a, int n) {
  for (int first = 0; first < n; first += 64) {
    int end = first + 64 < n ? first + 64 : n;
    // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
    for (int i = first; i < end; i++) out[i] = a[i] * 5;
  }
}

// ASM-LABEL: peeled:
// ASM: whilelo
// ASM: st1b
void peeled(uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (; n > 0 && (uintptr_t)a % 16; n--) *a++ ^= 0x55;
}
#endif
