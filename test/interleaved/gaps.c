// Unused fields are never written, and the ones after the last access are never read.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
#include "kernel.h"

typedef struct {
  uint32_t price;
  uint16_t count;
  uint8_t tax, unused;
} Record;

void evens(int16_t *restrict out, const int16_t *a, long n);
void two_of_three(float *restrict out, const float *a, long n);
void all_but_alpha(uint8_t *rgba, long n);
void two_of_six(uint16_t *restrict out, const uint16_t *a, long n);
uint32_t mixed_sizes(const Record *records, long n);

#if defined(DRIVER)
void drive(int n) {
  if (n == 0) return;
  evens(INTS(int16_t, n), INTS(int16_t, 2 * n - 1), n);
  two_of_three(f32s(n), f32s(3 * n - 1), n);
  all_but_alpha(bytes(4 * n - 1), n);
  two_of_six(INTS(uint16_t, n), INTS(uint16_t, 6 * n - 2), n);
  KEEP(mixed_sizes(INTS(Record, n), n));
}
#else
void evens(int16_t *restrict out, const int16_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[2 * i];
}

void two_of_three(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[3 * i] * a[3 * i + 1];
}

// RUN: env LANEWISE=ignore-cost %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// IR-LABEL: @all_but_alpha(
// IR-NOT: store <
// IR: @llvm.masked.{{store|scatter}}
// IR-NOT: store <
// IR-LABEL: @two_of_six(
void all_but_alpha(uint8_t *rgba, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) rgba[4 * i] /= 2, rgba[4 * i + 1] /= 2, rgba[4 * i + 2] /= 2;
}

void two_of_six(uint16_t *restrict out, const uint16_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[6 * i] - a[6 * i + 3];
}

uint32_t mixed_sizes(const Record *records, long n) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (long i = 0; i < n; i++) total += records[i].price * records[i].count + records[i].tax;
  return total;
}
#endif
