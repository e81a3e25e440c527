// Branches between the stores of a run become selects.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM --implicit-check-not='b.{{[a-z][a-z]}} '
#include "kernel.h"

void soft_limit(float *restrict out, const float *a, float limit);

#if defined(DRIVER)
void drive(int n) { soft_limit(f32s(8), f32s(8), 0.25f); }
#else
// ASM: {{bsl|bit|bif}}
void soft_limit(float *restrict out, const float *a, float limit) {
  for (int i = 0; i < 8; i++) {
    float x = a[i];
    if (x > limit)
      x = limit + (x - limit) / 4 * x + x * x * limit;
    else
      x = x * limit * x + 3;
    // CHECK: :[[@LINE+1]]:{{.*}} packed 8 stores
    out[i] = x;
  }
}
#endif
