// A loop that calls a vector math library is LLVM's; the loop beside it is still the plugin's.
// DEFINE: %{compile} = %clang -fno-math-errno -Rpass=lanewise -Rpass-missed=lanewise
// RUN: %{compile} -fveclib=SLEEF -S %s -o %t.s 2>&1 | FileCheck %s
// RUN: FileCheck %s -DNAME=_ZGV --check-prefix=CALL < %t.s
// RUN: %{compile} -fveclib=libmvec -S %s -o %t.s 2>&1 | FileCheck %s
// RUN: FileCheck %s -DNAME=_ZGV --check-prefix=CALL < %t.s
// RUN: %{compile} -fveclib=ArmPL -S %s -o %t.s 2>&1 | FileCheck %s
// RUN: FileCheck %s -DNAME=armpl_ --check-prefix=CALL < %t.s
// CALL: bl [[NAME]]{{.*}}sin

// RUN: %link -O0 %S/Inputs/armpl.c %t.s -lm -o %t
// RUN: %run %t && %run-512 %t
#include <math.h>

[[gnu::noinline]] void sines(float *restrict out, const float *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized:
  for (int i = 0; i < n; i++) out[i] = sinf(a[i]);
}

[[gnu::noinline]] void halves(float *restrict out, const float *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = a[i] / 2;
}

[[clang::optnone]] int main(void) {
  static float a[100], sine[100], half[100];
  for (int n = 0; n < 100; n++) {
    a[n] = n + 1;
    sines(sine, a, n);
    halves(half, a, n);
    for (int i = 0; i <= n; i++)
      if (sine[i] != (i < n ? sinf(a[i]) : 0) || half[i] != (i < n ? a[i] / 2 : 0)) return 1;
  }
}
