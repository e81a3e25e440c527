// A pragma overrides -fno-vectorize for its loop, and can ask for the masked form.
// RUN: %clang -fno-vectorize -Rpass=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=remark:

void unmarked(int *a, int n) {
  for (int i = 0; i < n; i++) a[i] += 1;
}

void enabled(int *a, int n) {
#pragma clang loop vectorize(enable)
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop:
  for (int i = 0; i < n; i++) a[i] += 1;
}

void predicated(int *a, int n) {
#pragma clang loop vectorize_predicate(enable)
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop: masked loop
  for (int i = 0; i < n; i++) a[i] += 1;
}
