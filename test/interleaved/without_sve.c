// NEON alone has structure accesses and permutes too.
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-n1 | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -mcpu=neoverse-n1 -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void dot_self(float *restrict out, const float *a, long n);
void swap_channels(uint8_t *a, long n);

#if defined(DRIVER)
void drive(int n) {
  dot_self(f32s(n), f32s(3 * n), n);
  swap_channels(bytes(4 * n), n);
}
#else
// ASM-LABEL: dot_self:
// ASM: ld3 { v
void dot_self(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} NEON lanes; with ld3
  for (long i = 0; i < n; i++, a += 3) out[i] = a[0] * a[0] + a[1] * a[1] + a[2] * a[2];
}

// ASM-LABEL: swap_channels:
// ASM: {{(tbl|rev32|trn1|ushr|usra) v}}
void swap_channels(uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++, a += 4) {
    uint8_t first = a[0];
    a[0] = a[2], a[2] = a[1], a[1] = a[3], a[3] = first;
  }
}
#endif
