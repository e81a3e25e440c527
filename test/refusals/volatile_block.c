// A block with volatile loads is left alone, because the back end could reorder them as operands of a vector.
// RUN: env LANEWISE=ignore-cost %clang -Rpass=lanewise -S %s -o /dev/null 2>&1 | count 0
// RUN: env LANEWISE=ignore-cost %clang -S %s -o %t.with
// RUN: %bare-clang -S %s -o %t.without
// RUN: diff %t.with %t.without
// RUN: env LANEWISE=ignore-cost %clang -Dvolatile= -Rpass=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s

int sum(const volatile int *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:
  return a[3] + a[0] + a[7] + a[1] + a[2] + a[6] + a[5] + a[4];
}

int products(const volatile int *a, const int *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:
  return a[3] * b[3] + a[0] * b[0] + a[2] * b[2] + a[1] * b[1];
}

void stores(int *restrict out, const volatile int *a, const int *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} packed 8 stores
  for (int i = 0; i < 8; i++) out[i] = a[7 - i] * 3 + b[i];
}
