// A conditional load needs no predicate if every iteration stays inside an object that is known to be readable.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --big-endian | FileCheck %s
// RUN: %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "kernel.h"

extern int32_t table[256];
void global_inside(int32_t *restrict out, const int32_t *wanted);
void bounded_count(int32_t *restrict out, const int32_t *wanted, uint8_t n);
void argument_inside(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 256]);
void one_past_the_end(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 255]);
void one_before_the_start(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 256]);

#if defined(DRIVER)
int32_t table[256];
void drive(int n) {
  int32_t *wanted = INTS(int32_t, 256);
  for (int i = 0; i < 256; i++) table[i] = random_bits();
  global_inside(INTS(int32_t, 256), wanted);
  bounded_count(INTS(int32_t, n % 256), INTS(int32_t, n % 256), n);
  argument_inside(INTS(int32_t, 256), wanted, INTS(int32_t, 256));
  wanted[0] = wanted[255] = 0;
  one_past_the_end(INTS(int32_t, 256), wanted, INTS(int32_t, 255));
  one_before_the_start(INTS(int32_t, 256), wanted, INTS(int32_t, 256));
}
#else
// IR-LABEL: @global_inside(
// IR-NOT: @llvm.masked.load
void global_inside(int32_t *restrict out, const int32_t *wanted) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < 256; i++) out[i] = wanted[i] > 0 ? table[i] : 7;
}

// IR-LABEL: @bounded_count(
void bounded_count(int32_t *restrict out, const int32_t *wanted, uint8_t n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = wanted[i] > 0 ? table[i + 1] : 7;
}

// IR-LABEL: @argument_inside(
// IR-NOT: @llvm.masked.load
void argument_inside(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 256]) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < 256; i++) out[i] = wanted[i] > 0 ? a[i] : 7;
}

// IR-LABEL: @one_past_the_end(
// IR: call {{.*}} @llvm.masked.load
void one_past_the_end(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 255]) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < 256; i++) out[i] = wanted[i] > 0 ? a[i] : 7;
}

// IR-LABEL: @one_before_the_start(
// IR: call {{.*}} @llvm.masked.load
void one_before_the_start(int32_t *restrict out, const int32_t *wanted, const int32_t a[static 256]) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < 256; i++) out[i] = wanted[i] > 0 ? a[i - 1] : 7;
}
#endif
