// An inner loop whose count differs by lane runs under a shrinking mask.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-v1 | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void escape_time(int32_t *restrict out, const float *a, long n);
void digit_sums(uint32_t *a, long n);

#if defined(DRIVER)
void drive(int n) {
  escape_time(INTS(int32_t, n), f32s(n), n);
  digit_sums(INTS(uint32_t, n), n);
}
#else
// ASM-LABEL: escape_time:
// ASM: {{fcm[a-z]+ [pv]}}
void escape_time(int32_t *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:{{.*}} inner loop
  for (long i = 0; i < n; i++) {
    float z = 0;
    int steps = 0;
    while (steps < 20 && z < 2) z = z * z + a[i], steps++;
    out[i] = steps;
  }
}

void digit_sums(uint32_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:{{.*}} inner loop
  for (long i = 0; i < n; i++) {
    uint32_t total = 0;
    for (uint32_t rest = a[i] >> (a[i] & 31); rest; rest /= 10) total += rest % 10;
    a[i] = total;
  }
}
#endif
