// Addresses that are computed from data take one access for each lane.
// RUN: %check-run %s --options=ignore-cost,vectors=sve | FileCheck %s
// RUN: env LANEWISE=ignore-cost,vectors=sve %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void gather(float *restrict out, const float *table, const int32_t *index, int n);
void scatter(float *restrict table, const float *a, const int32_t *index, int n);

#if defined(DRIVER)
void drive(int n) {
  int32_t *index = INTS(int32_t, n);
  for (int i = 0; i < n; i++) index[i] = below(20);
  gather(f32s(n), f32s(20), index, n);
  scatter(f32s(20), f32s(n), index, n);
}
#else
// ASM-LABEL: gather:
// ASM: ld1w {{.*}}, [x{{[0-9]+}}, z{{[0-9]+}}.s, {{[su]}}xtw
void gather(float *restrict out, const float *table, const int32_t *index, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} gather
  for (int i = 0; i < n; i++) out[i] = table[index[i]];
}

// ASM-LABEL: scatter:
// ASM: st1w {{.*}}, [x{{[0-9]+}}, z{{[0-9]+}}.s, {{[su]}}xtw
void scatter(float *restrict table, const float *a, const int32_t *index, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scatter
  for (int i = 0; i < n; i++) table[index[i]] = a[i];
}
#endif
