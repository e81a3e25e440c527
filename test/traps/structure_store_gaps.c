// A structure store must leave alone the fields that the source skips, even those that it reads: the last may not exist.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void colour_only(uint8_t *restrict out, const uint8_t *grey, int n);
void one_channel(uint16_t *restrict out, const uint16_t *in, int n);
void second_field_sometimes(uint32_t *restrict out, const uint8_t *wanted, int n);
void gaps_filled_by_another_pointer(uint32_t *left, uint32_t *right, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *grey = bytes(n), *wanted = bytes(n);
  uint16_t *mono = INTS(uint16_t, n);
  for (int i = 0; i < n; i++) wanted[i] = i + 1 < n && below(2);
  colour_only(bytes(n ? 4 * n - 1 : 0), grey, n);
  one_channel(INTS(uint16_t, n ? 2 * n - 1 : 0), mono, n);
  second_field_sometimes(INTS(uint32_t, n ? 2 * n - 1 : 0), wanted, n);
  uint32_t *stereo = INTS(uint32_t, 2 * n + 1);
  gaps_filled_by_another_pointer(stereo, stereo + 1, n);
}
#else
void colour_only(uint8_t *restrict out, const uint8_t *grey, int n) {
  for (int i = 0; i < n; i++) out[4 * i] = out[4 * i + 1] = out[4 * i + 2] = grey[i];
}
void one_channel(uint16_t *restrict out, const uint16_t *in, int n) {
  for (int i = 0; i < n; i++) out[2 * i] += in[i];
}
void second_field_sometimes(uint32_t *restrict out, const uint8_t *wanted, int n) {
  for (int i = 0; i < n; i++) {
    out[2 * i] = i;
    if (wanted[i]) out[2 * i + 1] = ~i;
  }
}
void gaps_filled_by_another_pointer(uint32_t *left, uint32_t *right, int n) {
  for (int i = 0; i < n; i++) {
    left[2 * i] += 1;
    right[2 * i] += 2;
  }
}
#endif
