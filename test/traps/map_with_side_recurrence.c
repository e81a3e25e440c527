// A scalar recurrence that shares a loop with vectorizable work must advance once per element, in the remainder too.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t kernel(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, uint32_t seed, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *out = INTS(uint32_t, n), *a = INTS(uint32_t, n), *b = INTS(uint32_t, n);
  KEEP(kernel(out, a, b, below(1000), n));
}
#else
uint32_t kernel(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, uint32_t seed, int n) {
  for (int i = 0; i < n; i++) {
    out[i] = a[i] * b[i];
    seed = seed * 5 + 3;
  }
  return seed;
}
#endif
