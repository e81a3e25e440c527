// A register group that the source loads with an intrinsic stays in registers.
// RUN: %clang -S %s -o - | FileCheck %s --implicit-check-not='{{[^a-z]sp[^a-z]}}'
#include <arm_neon.h>

// CHECK-LABEL: one_lane:
// CHECK: ld2 { v
// CHECK-NEXT: smov
int one_lane(const int8_t *pairs) { return vget_lane_s8(vld2_s8(pairs).val[0], 1); }
