// TSan is told of each element that a loop touches, so it finds a race, and of no other, so it invents none.
// Its runtime does not start under QEMU: Inputs/tsan.c records the calls instead.
// Both loops are ones that LLVM leaves scalar, since its own SVE code is hidden from TSan.
// RUN: %clang -Rpass=lanewise -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %clang -fsanitize=thread -c %s -o %t.o
// RUN: %link %S/Inputs/tsan.c %t.o -o %t && %run-512 %t

void negatives(int *restrict out, const int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} compact
  for (int i = 0; i < n; i++)
    if (a[i] < 0) *out++ = a[i];
}

int find(const int *a, int n, int wanted) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (int i = 0; i < n; i++)
    if (a[i] == wanted) return i;
  return -1;
}
