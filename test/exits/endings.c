// A scan finishes without the scalar loop: with the leaving iteration's store, or with the values of either exit.
// RUN: %check-run %s --options= --options=ignore-cost,vectors=sve | FileCheck %s
// RUN: %check-run %s --options= --big-endian | FileCheck %s
// RUN: %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "kernel.h"

size_t copy_string(char *to, const char *from, size_t capacity);
long probe(const uint16_t *keys, long n, uint16_t key);

#if defined(DRIVER)
void drive(int n) {
  char *text = bytes(n + 1);
  uint16_t *keys = INTS(uint16_t, n);
  for (int i = 0; i < n; i++) text[i] |= 1, keys[i] |= 4;
  text[n] = 0;
  KEEP(copy_string(bytes(n + 1), text, n + 9));
  KEEP(copy_string(bytes(n), text, n));
  for (int last = 0; last < 3; last++) {
    if (n) keys[n - 1] = last;
    KEEP(probe(keys, n, 1));
  }
}
#else
// IR-LABEL: @copy_string(
// IR: @llvm.masked.store
// IR-NOT: br i1
// IR: br label
size_t copy_string(char *to, const char *from, size_t capacity) {
  size_t i = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (; i < capacity; i++)
    if (!(to[i] = from[i])) break;
  return i;
}

long probe(const uint16_t *keys, long n, uint16_t key) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = 0; i < n; i++) {
    if (keys[i] == key) return i;
    if (keys[i] == 0) return -1;
  }
  return -2;
}
#endif
