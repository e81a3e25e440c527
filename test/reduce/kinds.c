// Each kind of reduction, over a length that leaves lanes for its identity to fill.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
#include "kernel.h"

uint32_t sum(const uint32_t *a);
uint32_t product(const uint32_t *a);
uint32_t common_bits(const uint32_t *a);
uint32_t any_bits(const uint32_t *a);
uint32_t parity(const uint32_t *a);
uint32_t least_unsigned(const uint32_t *a);
uint32_t greatest_unsigned(const uint32_t *a);
int32_t least_signed(const int32_t *a);
int32_t greatest_signed(const int32_t *a);
float least_float(const float *a);
float greatest_float(const float *a);
float float_sum(const float *a);
float float_product(const float *a);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, 7);
  float *x = whole_f32s(7);
  KEEP(sum(a));
  KEEP(product(a));
  KEEP(common_bits(a));
  KEEP(any_bits(a));
  KEEP(parity(a));
  KEEP(least_unsigned(a));
  KEEP(greatest_unsigned(a));
  KEEP(least_signed((int32_t *)a));
  KEEP(greatest_signed((int32_t *)a));
  KEEP(least_float(f32s(7)));
  KEEP(greatest_float(f32s(7)));
  KEEP(float_sum(x));
  KEEP(float_product(x));
}
#else
#define INFIX(op) (a[0] op a[1] op a[2] op a[3] op a[4] op a[5] op a[6])
#define NESTED(f) f(f(f(f(f(f(a[0], a[1]), a[2]), a[3]), a[4]), a[5]), a[6])

// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: add of 7 values
uint32_t sum(const uint32_t *a) { return INFIX(+); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: mul of 7 values
uint32_t product(const uint32_t *a) { return INFIX(*); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: and of 7 values
uint32_t common_bits(const uint32_t *a) { return INFIX(&); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: or of 7 values
uint32_t any_bits(const uint32_t *a) { return INFIX(|); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: xor of 7 values
uint32_t parity(const uint32_t *a) { return INFIX(^); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: umin of 7 values
uint32_t least_unsigned(const uint32_t *a) { return NESTED(__builtin_elementwise_min); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: umax of 7 values
uint32_t greatest_unsigned(const uint32_t *a) { return NESTED(__builtin_elementwise_max); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: smin of 7 values
int32_t least_signed(const int32_t *a) { return NESTED(__builtin_elementwise_min); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: smax of 7 values
int32_t greatest_signed(const int32_t *a) { return NESTED(__builtin_elementwise_max); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: {{.*min.*}} of 7 values
float least_float(const float *a) { return NESTED(__builtin_fminf); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: {{.*max.*}} of 7 values
float greatest_float(const float *a) { return NESTED(__builtin_fmaxf); }

#pragma clang fp reassociate(on)
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: fadd of 7 values
float float_sum(const float *a) { return INFIX(+); }
// CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction: fmul of 7 values
float float_product(const float *a) { return INFIX(*); }
#endif
