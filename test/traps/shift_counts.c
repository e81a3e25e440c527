// Shifts must keep C's result where the count is guarded, masked, or larger than the narrow element being shifted.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t guarded(const uint32_t *count, int n);
void masked(uint32_t *restrict a, const uint32_t *count, int n);
void promoted(int8_t *restrict a, uint8_t *restrict b, const uint8_t *count, int n);

#if defined(DRIVER)
void drive(int n) {
  static const uint32_t edges[] = {0, 31, 32, 33, 255, 256, 257, 0x80000001, -1};
  uint32_t *count = INTS(uint32_t, n);
  uint8_t *small = bytes(n), *b = bytes(n);
  for (int i = 0; i < n; i++) count[i] = below(2) ? below(32) : edges[below(9)], small[i] %= below(2) ? 32 : 10;
  KEEP(guarded(count, n));
  masked(INTS(uint32_t, n), count, n);
  promoted(bytes(n), b, small, n);
}
#else
uint32_t guarded(const uint32_t *count, int n) {
  uint32_t bits = 0;
  for (int i = 0; i < n; i++)
    if (count[i] < 32) bits ^= 1u << count[i];
  return bits;
}
void masked(uint32_t *restrict a, const uint32_t *count, int n) {
  for (int i = 0; i < n; i++) a[i] = a[i] << (count[i] & 31) | a[i] >> (-count[i] & 31);
}
void promoted(int8_t *restrict a, uint8_t *restrict b, const uint8_t *count, int n) {
  for (int i = 0; i < n; i++) {
    a[i] >>= count[i];
    b[i] = (b[i] + 200u) >> count[i];
  }
}
#endif
