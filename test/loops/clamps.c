// Saturation becomes one narrowing instruction, however it is spelled.
// RUN: %check-run %s --options= --options=ignore-cost,vectors=sve | FileCheck %s
// RUN: %clang -mllvm -lanewise=vectors=neon -S %s -o - | FileCheck %s --check-prefix=ASM
// CHECK-COUNT-4: vectorized loop
#include "inputs.h"

void by_macros(int16_t *restrict out, const int *a, int n);
void by_mask(uint8_t *restrict out, const int *a, int n);
void by_offset(int16_t *restrict out, const int *a, int n);
void one_short(uint8_t *restrict out, const int *a, int n);

#if defined(DRIVER)
void drive(int n) {
  int *a = varied_ints(n, 4);
  for (int i = 0; i < n; i++) a[i] >>= below(24);
  by_macros(INTS(int16_t, n), a, n);
  by_mask(bytes(n), a, n);
  by_offset(INTS(int16_t, n), a, n);
  one_short(bytes(n), a, n);
}
#else
// ASM-LABEL: by_macros:
// ASM: sqxtn
void by_macros(int16_t *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) out[i] = MIN(MAX(a[i], -32768), 32767);
}

// ASM-LABEL: by_mask:
// ASM: sq{{shr|xt}}un
void by_mask(uint8_t *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] >> 3) & ~255 ? ~(a[i] >> 3) >> 31 : a[i] >> 3;
}

// ASM-LABEL: by_offset:
// ASM: sqxtn
void by_offset(int16_t *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] + 0x8000u) & ~0xffff ? (a[i] >> 31) ^ 0x7fff : a[i];
}

// ASM-LABEL: one_short:
// ASM-NOT: sqxt
void one_short(uint8_t *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) out[i] = MAX(MIN(a[i], 254), 0);
}
#endif
