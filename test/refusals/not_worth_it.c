// Code that has a vector form, but whose surroundings make it a poor bet.
// RUN: %clang -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s
#include <stdint.h>

void stride_in_nest(double *out, const double *a, long rows, long n, long stride) {
  for (long y = 0; y < rows; y++)
    // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: its strides are known only at run time
    for (long i = 0; i < n; i++) out[(y * n + i) * stride] = a[i * stride];
}

void invariant_branches(int *a, int mode, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it branches many ways on values that do not change
  for (long i = 0; i < n; i++) {
#pragma unroll
    for (int bit = 0; bit < 12; bit++)
      if (mode >> bit & 1) a[i] = a[i] / (bit + 3) + bit;
  }
}

unsigned on_recurrence(const unsigned *a, unsigned state, long n) {
  for (long i = 0; i < n; i++, a += 7)
    state = (a[0] ^ state) + (a[1] ^ state) + (a[2] ^ state) + (a[3] ^ state) + (a[4] ^ state) +
            // CHECK: :[[@LINE+1]]:{{.*}} reduction not vectorized: the next iteration's terms wait for its result
            (a[5] ^ state) + (a[6] ^ state);
  return state;
}

void work(int *);
int check(int *);
void minor(int *a, const int *b, long n, int mode) {
  if (mode == 0 && check(a) && check(a + 1))
    // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it seems too small a part of its function's time
    for (long i = 0; i < n; i++) a[i] += b[i];
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++) work(a);
}

long growth(const uint32_t *a, const uint32_t *b, uint32_t *restrict out, long rows) {
  long total = 0;
  for (long y = 0; y < rows; y++, a += 64, b += 64) {
    long i = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it would gain too little {{.*}} for the code that it takes
    for (; a[i] != b[i]; i++) out[i] = a[i] * 7 + b[i] / 3;
    total += i + check(0);
  }
  return total;
}
