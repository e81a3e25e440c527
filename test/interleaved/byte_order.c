// On big-endian targets, lanes keep their memory order through casts between lane sizes and through calls.
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "kernel.h"

typedef uint16_t Shorts __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));

void halves(uint16_t *restrict high, uint16_t *restrict low, const uint32_t *a, long n);
void words_and_bytes(uint32_t *restrict out, const uint32_t *a, long n);
__attribute__((noinline)) uint16_t sum_of_lanes(Shorts v);
uint16_t sum_of_cast_lanes(Words words);
uint16_t passes_result_on(const uint8_t *rgb, uint8_t *restrict out, long n);

#if defined(DRIVER)
void drive(int n) {
  halves(INTS(uint16_t, n), INTS(uint16_t, n), INTS(uint32_t, n), n);
  words_and_bytes(INTS(uint32_t, n), INTS(uint32_t, n), n);
  Shorts lanes;
  __builtin_memcpy(&lanes, bytes(sizeof lanes), sizeof lanes);
  KEEP(sum_of_lanes(lanes));
  KEEP(sum_of_cast_lanes((Words)lanes));
  KEEP(passes_result_on(bytes(3 * n), bytes(n), n));
}
#else
void halves(uint16_t *restrict high, uint16_t *restrict low, const uint32_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) high[i] = a[i] >> 16, low[i] = a[i];
}

void words_and_bytes(uint32_t *restrict out, const uint32_t *a, long n) {
  const uint8_t *parts = (const uint8_t *)a;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[i] + parts[4 * i] * parts[4 * i + 1];
}

__attribute__((noinline)) uint16_t sum_of_lanes(Shorts v) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:
  return v[0] + v[1] + v[2] + v[3] + v[4] + v[6];
}

uint16_t sum_of_cast_lanes(Words words) {
  Shorts v = (Shorts)(words + 1);
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized reduction:
  return v[0] + v[1] + v[2] + v[3] + v[4] + v[6];
}

uint16_t passes_result_on(const uint8_t *rgb, uint8_t *restrict out, long n) {
  if (n < (long)sizeof(Shorts)) return 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = rgb[3 * i] + (rgb[3 * i + 1] ^ rgb[3 * i + 2]);
  Shorts first;
  __builtin_memcpy(&first, out, sizeof first);
  return sum_of_lanes(first);
}
#endif
