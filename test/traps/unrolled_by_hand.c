// A loop unrolled by hand must keep each position's own operation, and cover whole groups: no more and no fewer.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void round_up(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, int n);
void round_down(uint8_t *restrict out, const uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  int even = (n + 1) & ~1;
  uint32_t *out = INTS(uint32_t, even), *a = INTS(uint32_t, even), *b = INTS(uint32_t, even);
  round_up(out, a, b, n);
  uint8_t *small = bytes(n), *in = bytes(n - n % 3);
  round_down(small, in, n);
}
#else
void round_up(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, int n) {
  for (int i = 0; i < n; i += 2) {
    out[i] = a[i] - b[i];
    out[i + 1] = a[i + 1] * b[i + 1];
  }
}
void round_down(uint8_t *restrict out, const uint8_t *a, int n) {
  for (int i = 0; i + 2 < n; i += 3) {
    out[i] = a[i] + 1;
    out[i + 1] = a[i + 1] + 1;
    out[i + 2] = a[i + 2] + 1;
  }
}
#endif
