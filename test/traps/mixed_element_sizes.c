// Arrays of different element sizes in one loop must each get exactly n elements: a predicate for one size does not fit another.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void kernel(uint8_t *restrict b, uint16_t *restrict h, uint32_t *restrict w, uint64_t *restrict d, int n);
void mask_from_other_size(uint8_t *restrict b, int64_t *restrict d, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *b = bytes(n), *other_b = bytes(n);
  uint16_t *h = INTS(uint16_t, n);
  uint32_t *w = INTS(uint32_t, n);
  uint64_t *d = INTS(uint64_t, n);
  kernel(b, h, w, d, n);
  mask_from_other_size(other_b, INTS(int64_t, n), n);
}
#else
void kernel(uint8_t *restrict b, uint16_t *restrict h, uint32_t *restrict w, uint64_t *restrict d, int n) {
  for (int i = 0; i < n; i++) {
    b[i] += 1;
    h[i] += 2;
    w[i] += 3;
    d[i] += 4;
  }
}
void mask_from_other_size(uint8_t *restrict b, int64_t *restrict d, int n) {
  for (int i = 0; i < n; i++) {
    if (b[i] & 1) d[i] = ~d[i];
    if (d[i] < 0) b[i] = 7;
  }
}
#endif
