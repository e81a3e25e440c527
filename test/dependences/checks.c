// One check before the loop moves values from memory to registers, and makes addresses affine.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

typedef struct {
  char *data;
  long length;
} Span;

void bound_in_memory(Span *span);
void total_in_memory(uint32_t *total, const uint32_t *a, long n);
void may_wrap(uint32_t *restrict out, const uint32_t *a, uint32_t first, uint32_t n);
void strided(float *restrict out, const float *a, long stride, long n);

#if defined(DRIVER)
void drive(int n) {
  Span span = {bytes(n), n};
  bound_in_memory(&span);
  uint32_t *a = INTS(uint32_t, n + 1);
  total_in_memory(a + n, a, n);
  total_in_memory(a + n / 2, a, n);
  may_wrap(INTS(uint32_t, n), INTS(uint32_t, n + 3), 3, n);
  for (int stride = 0; stride < 3; stride++) strided(f32s(n), f32s(n * stride + 1), stride, n);
}
#else
// ASM-LABEL: bound_in_memory:
// ASM: {{(add|sub) [vz]}}
void bound_in_memory(Span *span) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} overlap check
  for (long i = 0; i < span->length; i++) span->data[i] += 1;
}

// ASM-LABEL: total_in_memory:
// ASM: addv
void total_in_memory(uint32_t *total, const uint32_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} overlap check{{.*}} value kept in a register
  for (long i = 0; i < n; i++) *total += a[i];
}

void may_wrap(uint32_t *restrict out, const uint32_t *a, uint32_t first, uint32_t n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} wrap check
  for (uint32_t i = 0; i < n; i++) out[i] = a[first + i] * 3;
}

void strided(float *restrict out, const float *a, long stride, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} stride check
  for (long i = 0; i < n; i++) out[i] = a[i * stride] * 3;
}
#endif
