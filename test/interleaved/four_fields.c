// Four fields take `ld4` and `st4`, and a `tbl` to or from three.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,fields=structures | FileCheck %s --check-prefix=STRUCTURES
// STRUCTURES: ld4
// STRUCTURES: st4
#include "kernel.h"

void chosen_products(float *restrict out, const float *m, const int *wanted, long n);
void chosen_powers(float *restrict out, const float *a, const int *wanted, long n);
void drop_alpha(uint8_t *restrict out, const uint8_t *a, long n);
void pixels_to_words(uint32_t *restrict out, const uint8_t *a, long n);

#if defined(DRIVER)
void drive(int n) {
  chosen_products(f32s(n), f32s(4 * n), INTS(int, n), n);
  chosen_powers(f32s(4 * n), f32s(n), INTS(int, n), n);
  drop_alpha(bytes(3 * n), bytes(4 * n), n);
  pixels_to_words(INTS(uint32_t, n), bytes(3 * n), n);
}
#else
void chosen_products(float *restrict out, const float *m, const int *wanted, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++)
    if (wanted[i] & 1) out[i] = m[4 * i] * m[4 * i + 3] - m[4 * i + 1] * m[4 * i + 2];
}

void chosen_powers(float *restrict out, const float *a, const int *wanted, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    float x = a[i];
    if (wanted[i] & 1) out[4 * i] = 1, out[4 * i + 1] = x, out[4 * i + 2] = x * x, out[4 * i + 3] = x * x * x;
  }
}

void drop_alpha(uint8_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  for (long i = 0; i < n; i++, out += 3, a += 4) out[0] = a[0], out[1] = a[1], out[2] = a[2];
}

void pixels_to_words(uint32_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  for (long i = 0; i < n; i++) out[i] = 0xff000000 | a[3 * i] << 16 | a[3 * i + 1] << 8 | a[3 * i + 2];
}
#endif
