// Conditions that select among cases, are counted, or are packed into bits.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void by_opcode(uint32_t *restrict a, const uint8_t *opcodes, int n);
int count_spaces(const char *a, int n);
void bitmap(uint8_t *restrict out, const int32_t *a, long n);
void bitmap_of_words(uint64_t *restrict out, const uint8_t *a, long n);

#if defined(DRIVER)
void drive(int n) {
  by_opcode(INTS(uint32_t, n), bytes(n), n);
  KEEP(count_spaces(bytes(n), n));
  bitmap(bytes(n), INTS(int32_t, 8 * n), n);
  bitmap_of_words(INTS(uint64_t, n / 8), bytes(n / 8 * 64), n / 8);
}
#else
// ASM-LABEL: by_opcode:
// ASM: {{cmp?eq [pv]}}
void by_opcode(uint32_t *restrict a, const uint8_t *opcodes, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) {
    switch (opcodes[i] & 7) {
    case 0: a[i] += 5; break;
    case 1: a[i] *= 3;  // falls through
    case 4: a[i] ^= 9; break;
    case 6: a[i] >>= 2; break;
    }
  }
}

int count_spaces(const char *a, int n) {
  int count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) count += a[i] == ' ' || a[i] == '\n';
  return count;
}

// ASM-LABEL: bitmap:
// ASM: {{cmp?gt [pv]}}
void bitmap(uint8_t *restrict out, const int32_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    uint8_t bits = 0;
    for (int bit = 0; bit < 8; bit++) bits |= (a[8 * i + bit] > 1000) << bit;
    out[i] = bits;
  }
}

void bitmap_of_words(uint64_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:
  for (long i = 0; i < n; i++) {
    uint64_t bits = 0;
    for (int bit = 0; bit < 64; bit++) bits |= (uint64_t)(a[64 * i + bit] > 100) << bit;
    out[i] = bits;
  }
}
#endif
