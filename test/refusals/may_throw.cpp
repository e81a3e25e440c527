// RUN: %clang -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s
struct Guard {
  ~Guard();
};
int opaque(int);

void with_cleanup(int *a, int n) {
  Guard guard;
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it calls
  for (int i = 0; i < n; i++) a[i] = opaque(a[i]);
}
