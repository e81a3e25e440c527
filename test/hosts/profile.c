// With a profile, the loop that ran is vectorized, and the one that never ran is not.
// RUN: llvm-profdata merge %S/Inputs/profile.proftext -o %t.profdata
// RUN: %clang -Werror -fprofile-instr-use=%t.profdata -Rpass=lanewise -Rpass-missed=lanewise -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s
// RUN: %link %t.o -o %t && %run %t

// Without one, both are.
// RUN: %clang -Rpass=lanewise -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN-COUNT-2: vectorized loop:

[[gnu::noinline]] void either(int *restrict out, const int *a, int n, int usual) {
  if (usual) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:
    for (int i = 0; i < n; i++) out[i] = a[i] + i;
  } else {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop not vectorized:
    for (int i = 0; i < n; i++) out[i] = a[i] - i;
  }
}

[[clang::optnone]] int main(void) {
  static int a[200], out[200];
  for (int n = 0; n < 200; n++) {
    a[n] = n * n;
    either(out, a, n, 1);
    for (int i = 0; i < 200; i++)
      if (out[i] != (i < n ? i * i + i : 0)) return 1;
  }
}
