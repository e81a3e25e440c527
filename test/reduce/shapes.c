// Reductions of any length, with gaps, weights and rows. Each buffer ends at the last element that is read.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

uint32_t five(const uint32_t *a);
uint32_t twenty_three(const uint8_t *a);
uint32_t gaps(const uint32_t *a);
uint32_t weights(const uint32_t *a);
int32_t dot(const int8_t *a, const int8_t *b);
uint32_t rows(const uint8_t *a, const uint8_t *b, long stride);
uint32_t bitmask(const int16_t *a);
uint32_t partial_sum_escapes(const uint32_t *a, uint32_t *restrict partial);
int all_above(const int32_t *a, int32_t floor);
uint32_t sum_and_squares(const uint32_t *a, uint32_t *squares);

#if defined(DRIVER)
void drive(int n) {
  KEEP(five(INTS(uint32_t, 5)));
  KEEP(twenty_three(bytes(23)));
  KEEP(gaps(INTS(uint32_t, 8)));
  KEEP(weights(INTS(uint32_t, 8)));
  KEEP(dot(bytes(16), bytes(16)));
  KEEP(rows(bytes(3 * n + 8), bytes(3 * n + 8), n));
  KEEP(bitmask(INTS(int16_t, 8)));
  uint32_t *partial = INTS(uint32_t, 1);
  KEEP(partial_sum_escapes(INTS(uint32_t, 16), partial));
  KEEP(all_above(INTS(int32_t, 8), INT32_MIN / 4 * 3));
  KEEP(sum_and_squares(INTS(uint32_t, 8), partial));
}
#else
// ASM-LABEL: five:
// ASM: addv
uint32_t five(const uint32_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 5 values
  return a[3] + a[0] + a[4] + a[1] + a[2];
}

// ASM-LABEL: twenty_three:
// ASM-NOT: ldrb
uint32_t twenty_three(const uint8_t *a) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 23 values
  for (int i = 0; i < 23; i++) total += a[i];
  return total;
}

// ASM-LABEL: gaps:
// ASM: addv
uint32_t gaps(const uint32_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 6 values
  return a[0] + a[1] + a[3] + a[4] + a[6] + a[7];
}

uint32_t weights(const uint32_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:{{.*}} groups: 8 load
  return a[0] + 3 * a[1] - a[2] + (a[3] << 4) + a[4] + 7 * a[5] - 9 * a[6] + a[7] + a[0];
}

// ASM-LABEL: dot:
// ASM: sdot
int32_t dot(const int8_t *a, const int8_t *b) {
  int32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:{{.*}} dot product
  for (int i = 0; i < 16; i++) total += a[i] * b[i];
  return total;
}

// ASM-LABEL: rows:
// ASM: uabd
uint32_t rows(const uint8_t *a, const uint8_t *b, long stride) {
  uint32_t total = 0;
#pragma unroll
  for (int y = 0; y < 4; y++)
    // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 32 values
    for (int x = 0; x < 8; x++) total += __builtin_abs(a[y * stride + x] - b[y * stride + x]);
  return total;
}

uint32_t bitmask(const int16_t *a) {
  uint32_t mask = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:{{.*}} of 8 values
  for (int i = 0; i < 8; i++) mask |= (a[i] > 100) << i;
  return mask;
}

uint32_t partial_sum_escapes(const uint32_t *a, uint32_t *restrict partial) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 8 values
  *partial = a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7];
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 9 values
  return *partial + a[8] + a[9] + a[10] + a[11] + a[12] + a[13] + a[14] + a[15];
}

int all_above(const int32_t *a, int32_t floor) {
  int all = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: and of 8 values{{.*}} 8 compare
  for (int i = 0; i < 8; i++) all &= a[i] > floor;
  return all;
}

uint32_t sum_and_squares(const uint32_t *a, uint32_t *squares) {
  uint32_t sum = 0, sum_of_squares = 0;
  // CHECK-COUNT-2: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 8 values
  for (int i = 0; i < 8; i++) sum += a[i], sum_of_squares += a[i] * a[i];
  *squares = sum_of_squares;
  return sum;
}
#endif
