// Math intrinsics become their vector instructions.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -fno-math-errno -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void floats(float *restrict out, const float *a, int n);
void bits(uint32_t *restrict out, const uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  floats(f32s(n), f32s(n), n);
  bits(INTS(uint32_t, n), INTS(uint32_t, n), n);
}
#else
// ASM-LABEL: floats:
// ASM-DAG: fabs z
// ASM-DAG: fsqrt z
// ASM-DAG: frintm z
// ASM-DAG: {{fmla|fmad}} z
void floats(float *restrict out, const float *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++)
    out[i] = __builtin_fmaf(__builtin_sqrtf(__builtin_fabsf(a[i])), a[i], __builtin_floorf(a[i]));
}

// ASM-LABEL: bits:
// ASM-DAG: cnt z
// ASM-DAG: clz z
// ASM-DAG: revb z
void bits(uint32_t *restrict out, const uint32_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = __builtin_popcount(a[i]) + __builtin_clz(a[i] | 1) + __builtin_bswap32(a[i]);
}
#endif
