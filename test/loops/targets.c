// SVE without SVE2, NEON alone, and big-endian lanes.
// RUN: %check-run %s --cpu neoverse-v1 | FileCheck %s
// RUN: %check-run %s --cpu a64fx | FileCheck %s
// RUN: %check-run %s --big-endian | FileCheck %s
// RUN: %check-run %s --cpu neoverse-n1 --options=ignore-cost | FileCheck %s --check-prefix=NEON
// NEON-COUNT-2: vectorized loop: main loop of {{[0-9]+}} NEON lanes

// RUN: %clang -mcpu=neoverse-v1 -S %s -o - | FileCheck %s --check-prefix=SVE1 --implicit-check-not='urhadd z'
// SVE1: whilelo
// RUN: env LANEWISE=ignore-cost %clang -mcpu=neoverse-n1 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=FIXED --implicit-check-not=vscale --implicit-check-not=llvm.masked
// FIXED: load <{{[0-9]+}} x i8>
#include "kernel.h"

void average(uint8_t *out, const uint8_t *a, const uint8_t *b, int n);
int32_t dot(const int8_t *a, const int8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  average(bytes(n), bytes(n), bytes(n), n);
  KEEP(dot(bytes(n), bytes(n), n));
}
#else
void average(uint8_t *out, const uint8_t *a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} masked
  for (int i = 0; i < n; i++) out[i] = (a[i] + b[i] + 1) >> 1;
}

int32_t dot(const int8_t *a, const int8_t *b, int n) {
  int32_t sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} masked
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}
#endif
