// Branches in the body become masks, which guard loads, stores and divisions.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,form=whole | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void conditional_copy(int32_t *restrict out, const int32_t *a, const int32_t *wanted, int n);
void nested(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *a, int n);
void cases(uint8_t *restrict out, const uint8_t *a, int n);
void guarded_division(uint32_t *restrict a, const uint8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  conditional_copy(INTS(int32_t, n), INTS(int32_t, n), INTS(int32_t, n), n);
  nested(bytes(n), bytes(n), bytes(n), n);
  cases(bytes(n), bytes(n), n);
  guarded_division(INTS(uint32_t, n), bytes(n), n);
}
#else
// ASM-LABEL: conditional_copy:
// ASM: cmp{{gt|ge}} [[WANTED:p[0-9]+]].s
// ASM: ld1w {{.*}}, [[WANTED]]/z
// ASM: st1w {{.*}}, [[WANTED]],
void conditional_copy(int32_t *restrict out, const int32_t *a, const int32_t *wanted, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++)
    if (wanted[i] > 0) out[i] = a[i];
}

void nested(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) {
    if (a[i] < 100) low[i] = a[i];
    else if (a[i] & 1) high[i] += a[i];
  }
}

void cases(uint8_t *restrict out, const uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) switch (a[i] & 7) {
    case 0: out[i] += 9; break;
    case 3: out[i] ^= a[i]; break;
    case 5: out[i] = 0; break;
    }
}

// ASM-LABEL: guarded_division:
// ASM: udiv{{r?}} z
void guarded_division(uint32_t *restrict a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++)
    if (b[i] & 3) a[i] /= b[i] & 3;
}
#endif
