// A run-time stride gets a version for one, and a second for any other where the arithmetic pays for the gathers.
// RUN: %check-run %s --options= | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian
#include "kernel.h"

void shaped(float *restrict out, const float *a, long stride, long n);
void copied(double *restrict out, const double *a, long stride, long n);
void scaled_by_own_element(uint8_t *out, const uint8_t *a, long stride, long which, long n);
void rows(int *restrict out, const int *a, long stride, long n);

#if defined(DRIVER)
void drive(int n) {
  for (int stride = 0; stride < 4; stride++) {
    int size = n ? (n - 1) * stride + 1 : 0;
    shaped(f32s(n), f32s(size), stride, n);
    copied(f64s(size), f64s(size), stride, n);
  }
  scaled_by_own_element(bytes(n), bytes(1), 0, 1 << 20, n);
  rows(INTS(int, n), INTS(int, 3 * n), 3, n);
}
#else
static float shape(float x) { return ((((x * 0.1f + 0.2f) * x + 0.3f) * x + 0.4f) * x + 0.5f) * x; }

void shaped(float *restrict out, const float *a, long stride, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} stride check, strided version
  for (long i = 0; i < n; i++) out[i] = shape(shape(shape(a[i * stride])));
}

void copied(double *restrict out, const double *a, long stride, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} stride check [
  for (long i = 0; i < n; i++) out[i * stride] = a[i * stride];
}

// The fixed element is loaded before the stride is checked, and so from its real address.
void scaled_by_own_element(uint8_t *out, const uint8_t *a, long stride, long which, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} stride check
  for (long i = 0; i < n; i++) out[i] = a[i * stride] * a[which * stride];
}

// Neighbours within one step make the stride the length of a row.
void rows(int *restrict out, const int *a, long stride, long n) {
  // CHECK-NOT: stride check
  for (long i = 0; i < n; i++) out[i] = a[i * stride] * a[i * stride + 1] + a[i * stride + 2];
}
#endif
