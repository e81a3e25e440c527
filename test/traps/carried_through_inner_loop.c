// A value that the outer loop carries through its inner loop ties each outer iteration to the one before.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

int32_t least_of_strips(const int32_t *a, long strips, long width);
uint32_t squared_across_loops(uint32_t *restrict out, uint32_t x, long n, long steps);
uint32_t previous_sum(uint32_t *restrict out, const uint32_t *a, long n, long taps);

#if defined(DRIVER)
void drive(int n) {
  int inner = n % 7;
  KEEP(least_of_strips(INTS(int32_t, n * inner), n, inner));
  KEEP(squared_across_loops(INTS(uint32_t, n), random_bits(), n, inner));
  KEEP(previous_sum(INTS(uint32_t, n), INTS(uint32_t, n + inner), n, inner));
}
#else
int32_t least_of_strips(const int32_t *a, long strips, long width) {
  int32_t least = INT32_MAX;
  for (long strip = 0; strip < strips; strip++)
    for (long i = strip * width; i < (strip + 1) * width; i++) least = a[i] < least ? a[i] : least;
  return least;
}
uint32_t squared_across_loops(uint32_t *restrict out, uint32_t x, long n, long steps) {
  for (long i = 0; i < n; i++) {
    for (long k = 0; k < steps; k++) x = x * x + 1;
    out[i] = x;
  }
  return x;
}
uint32_t previous_sum(uint32_t *restrict out, const uint32_t *a, long n, long taps) {
  uint32_t sum = 5;
  for (long i = 0; i < n; i++) {
    out[i] = sum;
    sum = 0;
    for (long k = 0; k < taps; k++) sum += a[i + k];
  }
  return sum;
}
#endif
