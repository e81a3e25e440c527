// Intrinsics that are several lane-wise operations, flags that gather them, and counters as Rust and C spell them.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,vectors=sve | FileCheck %s
// RUN: %clang -fno-math-errno -mllvm -lanewise=vectors=sve -S %s -o - | FileCheck %s --check-prefix=ASM
#include "inputs.h"

void quantize(int16_t *restrict out, const float *a, int n);
void order(int8_t *restrict out, const int *a, const int *b, int n);
_Bool checked(uint64_t *restrict out, const uint64_t *a, const uint64_t *b, int n);
void inclusive(int *a, size_t last);
int positive_before(const int *a, long n);

#if defined(DRIVER)
void drive(int n) {
  quantize(INTS(int16_t, n), f32s(n), n);
  order(bytes(n), varied_ints(n, 4), varied_ints(n, 4), n);
  KEEP(checked(INTS(uint64_t, n), varied_ints(n, 8), varied_ints(n, 8), n));
  inclusive(INTS(int, n + 1), n);
  KEEP(positive_before((int *)varied_ints(n + 1, 4) + 1, n));
}
#else
// ASM-LABEL: quantize:
// ASM-NOT: fcmuo
// ASM: fcvtzs z{{[0-9]+}}.s
// ASM-NOT: fcmuo
// ASM-LABEL: order:
void quantize(int16_t *restrict out, const float *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < n; i++) out[i] = MIN(MAX(__builtin_lrintf(a[i] * 40000), -32768), 32767);
}

void order(int8_t *restrict out, const int *a, const int *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < n; i++) out[i] = (a[i] > b[i]) - (a[i] < b[i]);
}

_Bool checked(uint64_t *restrict out, const uint64_t *a, const uint64_t *b, int n) {
  _Bool wrapped = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) wrapped |= __builtin_mul_overflow(a[i], b[i], &out[i]);
  return wrapped;
}

void inclusive(int *a, size_t last) {
  size_t i = 0;
  _Bool done;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop
  do {
    a[i] ^= 7;
    done = i >= last;
    i += !done;
  } while (!(done | (i > last)));
}

int positive_before(const int *a, long n) {
  int count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} with reduction [
  for (long i = 0, j = -1; i < n; j = i++) count += a[j] > 0;
  return count;
}
#endif
