// Values that come back after two or four iterations are computed from the counter, in the loop and after it.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --options=form=whole --big-endian | FileCheck %s
#include "kernel.h"

float flipped_sign(float *restrict out, const float *a, float sign, long n);
uint8_t toggled(uint8_t *restrict out, const uint8_t *a, uint8_t x, uint8_t key, long n);
uint32_t reflected(uint32_t *restrict out, const uint32_t *a, uint32_t x, uint32_t total, int n);
uint32_t swapped(uint32_t *restrict out, const uint32_t *a, uint32_t x, uint32_t y, long n);
uint32_t rotated(uint16_t *restrict out, const uint16_t *a, const uint16_t *key, long n);
uint32_t period_of_three(uint32_t *restrict out, uint32_t x, uint32_t y, uint32_t z, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(flipped_sign(f32s(n), f32s(n), n % 3, n));
  KEEP(toggled(bytes(n), bytes(n), random_bits(), random_bits(), n));
  KEEP(reflected(INTS(uint32_t, n), INTS(uint32_t, n), random_bits(), random_bits(), n));
  KEEP(swapped(INTS(uint32_t, n), INTS(uint32_t, n), random_bits(), random_bits(), n));
  KEEP(rotated(INTS(uint16_t, n), INTS(uint16_t, n), INTS(uint16_t, 4), n));
  KEEP(period_of_three(INTS(uint32_t, n), 1, 2, 3, n));
}
#else
float flipped_sign(float *restrict out, const float *a, float sign, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[i] * sign, sign = -sign;
  return sign;
}

uint8_t toggled(uint8_t *restrict out, const uint8_t *a, uint8_t x, uint8_t key, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[i] + x, x ^= key;
  return x;
}

uint32_t reflected(uint32_t *restrict out, const uint32_t *a, uint32_t x, uint32_t total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = n - 1; i >= 0; i--) x = total - x, out[i] = a[i] * x;
  return x;
}

uint32_t swapped(uint32_t *restrict out, const uint32_t *a, uint32_t x, uint32_t y, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    uint32_t old = x;
    out[i] = a[i] ^ x, x = y, y = old;
  }
  return x - y;
}

uint32_t rotated(uint16_t *restrict out, const uint16_t *a, const uint16_t *key, long n) {
  uint16_t w = key[0], x = key[1], y = key[2], z = key[3];
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    uint16_t old = w;
    out[i] = (a[i] ^ w) + y, w = x, x = y, y = z, z = old;
  }
  return w + 3 * x + 5 * y + 7 * z;
}

// Vectorized or not, this must not be taken for a period of two or four.
uint32_t period_of_three(uint32_t *restrict out, uint32_t x, uint32_t y, uint32_t z, long n) {
  for (long i = 0; i < n; i++) out[i] = x, x = y, y = z, z = out[i];
  return y;
}
#endif
