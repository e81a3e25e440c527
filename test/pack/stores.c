// Runs of adjacent stores become vector stores, behind a check if they may overlap what they load.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void seven(uint32_t *restrict out, const uint32_t *a);
void split_pairs(int16_t *restrict left, int16_t *restrict right, const int16_t *a);
void may_overlap(uint32_t *out, const uint32_t *a);

#if defined(DRIVER)
void drive(int n) {
  seven(INTS(uint32_t, 7), INTS(uint32_t, 7));
  split_pairs(INTS(int16_t, 8), INTS(int16_t, 8), INTS(int16_t, 16));
  uint32_t *a = INTS(uint32_t, 56);
  may_overlap(a + n % 41, a + 20);
}
#else
// ASM-LABEL: seven:
// ASM: {{(mla|mad|mul) [vz]}}
void seven(uint32_t *restrict out, const uint32_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} packed 7 stores
  for (int i = 0; i < 7; i++) out[i] = a[i] * 3 + 1;
}

// ASM-LABEL: split_pairs:
// ASM: {{ld2|uzp1|tbl}}
// ASM-NOT: strh
void split_pairs(int16_t *restrict left, int16_t *restrict right, const int16_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} packed 16 stores
  for (int i = 0; i < 8; i++) left[i] = a[2 * i], right[i] = a[2 * i + 1];
}

// ASM-LABEL: may_overlap:
// ASM: {{[vz][0-9]+\.4?s}}
void may_overlap(uint32_t *out, const uint32_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} packed 16 stores{{.*}} overlap check
  for (int i = 0; i < 16; i++) out[i] = a[i] * 3 + 1;
}
#endif
