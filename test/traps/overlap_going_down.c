// The harmful side of an overlap flips in a descending loop, and a reversed copy can collide from either side.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void descending(uint16_t *out, const uint16_t *in, int n);
void reversed(uint16_t *out, const uint16_t *in, int n);

#if defined(DRIVER)
#include <string.h>
void drive(int n) {
  size_t size = 2 * (n + 80);
  uint16_t *work = bytes(size), *fresh = bytes(size), *in = work + 40;
  for (int distance = -40; distance <= 40; distance++) {
    memcpy(work, fresh, size);
    descending(in + distance, in, n);
    keep_bytes(in + distance, 2 * n);
    memcpy(work, fresh, size);
    reversed(in + distance, in, n);
    keep_bytes(in + distance, 2 * n);
  }
}
#else
void descending(uint16_t *out, const uint16_t *in, int n) {
  for (int i = n - 1; i >= 0; i--) out[i] = in[i] * 3 + 1;
}
void reversed(uint16_t *out, const uint16_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[n - 1 - i] + 1;
}
#endif
