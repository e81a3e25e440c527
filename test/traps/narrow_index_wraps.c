// An 8-bit, 16-bit or masked index that wraps must go back to the start of its table, in the middle of a vector too.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void read_ring(uint16_t *restrict out, const uint16_t *ring, uint8_t at, int n);
void write_ring(uint8_t *restrict ring, const uint8_t *in, uint16_t at, int n);
void read_signed(uint8_t *restrict out, const uint8_t *middle, int at, int n);
void fold(uint8_t *restrict state, const uint8_t *in, size_t n);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *out = INTS(uint16_t, n), *ring = INTS(uint16_t, 256);
  read_ring(out, ring, 255 - below(n + 1), n);
  uint8_t *in = bytes(n), *big_ring = bytes(65536), *small = bytes(n), *table = bytes(256);
  write_ring(big_ring, in, 65535 - below(n + 1), n);
  read_signed(small, table + 128, 127 - n / 2, n);
  fold(bytes(8), in, n);
}
#else
void read_ring(uint16_t *restrict out, const uint16_t *ring, uint8_t at, int n) {
  for (int i = 0; i < n; i++) out[i] = ring[at++];
}
void write_ring(uint8_t *restrict ring, const uint8_t *in, uint16_t at, int n) {
  for (int i = 0; i < n; i++) ring[at++] += in[i];
}
void read_signed(uint8_t *restrict out, const uint8_t *middle, int at, int n) {
  for (int i = 0; i < n; i++) out[i] = middle[(int8_t)(at + i)];
}
void fold(uint8_t *restrict state, const uint8_t *in, size_t n) {
  for (size_t i = 0; i < n; i++) state[i & 7] += in[i];
}
#endif
