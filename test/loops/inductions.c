// Integer, pointer and float values that move by a fixed step, up or down.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,form=whole | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void ramp(uint32_t *out, uint32_t value, uint32_t step, int n);
void wrapping_byte(uint8_t *out, uint8_t value, int n);
void pointers(uint16_t *restrict out, const uint16_t *from, const uint16_t *end);
void downward(uint32_t *restrict out, const uint32_t *a, int n);
void opposite_ways(uint32_t *restrict out, const uint32_t *a, int n);
void float_ramp(float *out, float value, int n);
void run_time_stride(uint32_t *restrict out, const uint32_t *a, long stride, int n);
void unsigned_index(uint32_t *restrict out, const uint32_t *a, unsigned first, unsigned n);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *from = INTS(uint16_t, n);
  ramp(INTS(uint32_t, n), random_bits(), random_bits(), n);
  wrapping_byte(bytes(n), random_bits(), n);
  pointers(INTS(uint16_t, n), from, from + n);
  downward(INTS(uint32_t, n), INTS(uint32_t, n), n);
  opposite_ways(INTS(uint32_t, n), INTS(uint32_t, n), n);
  float_ramp(f32s(n), below(9), n);
  for (int stride = 0; stride < 3; stride++) run_time_stride(INTS(uint32_t, n), INTS(uint32_t, n * stride + 1), stride, n);
  unsigned_index(INTS(uint32_t, n), INTS(uint32_t, n + 5), 5, n);
}
#else
// ASM-LABEL: ramp:
// ASM: index z
void ramp(uint32_t *out, uint32_t value, uint32_t step, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++, value += step) out[i] = value;
}

void wrapping_byte(uint8_t *out, uint8_t value, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++, value -= 3) out[i] = value;
}

void pointers(uint16_t *restrict out, const uint16_t *from, const uint16_t *end) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  while (from != end) *out++ = *from++ >> 1;
}

// ASM-LABEL: downward:
// ASM-NOT: rev
// ASM: st1w
void downward(uint32_t *restrict out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = n - 1; i >= 0; i--) out[i] = a[i] + 1;
}

// ASM-LABEL: opposite_ways:
// ASM: rev z
void opposite_ways(uint32_t *restrict out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = a[n - 1 - i];
}

void float_ramp(float *out, float value, int n) {
#pragma clang fp reassociate(on)
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++, value += 0.5f) out[i] = value;
}

void run_time_stride(uint32_t *restrict out, const uint32_t *a, long stride, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} stride check
  for (int i = 0; i < n; i++) out[i] = a[i * stride] + 1;
}

void unsigned_index(uint32_t *restrict out, const uint32_t *a, unsigned first, unsigned n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} wrap check
  for (unsigned i = 0; i < n; i++) out[i] = a[first + i] + 1;
}
#endif
