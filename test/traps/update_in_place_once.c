// Each element must be updated exactly once: a last full vector that steps back over finished elements is wrong in place.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void two_pointers(uint8_t *out, const uint8_t *in, const uint8_t *key, int n);
uint32_t one_pointer(uint32_t *restrict a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *text = bytes(n), *key = bytes(n), *other = bytes(n);
  two_pointers(text, text, key, n);
  two_pointers(other, key, other, n);
  KEEP(one_pointer(INTS(uint32_t, n), n));
}
#else
void two_pointers(uint8_t *out, const uint8_t *in, const uint8_t *key, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] ^ key[i];
}
uint32_t one_pointer(uint32_t *restrict a, int n) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++) sum += a[i] += 7;
  return sum;
}
#endif
