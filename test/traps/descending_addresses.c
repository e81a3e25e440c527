// When addresses fall, a partial step must touch the high lanes only and keep each value with its own counter.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void both_down(uint16_t *restrict out, const uint16_t *in, int last);
void down_and_up(uint32_t *restrict out, const uint8_t *in, const uint8_t *wanted, size_t n);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *out = INTS(uint16_t, n), *in = INTS(uint16_t, n);
  both_down(out, in, n - 1);
  uint32_t *wide = INTS(uint32_t, n);
  uint8_t *narrow = bytes(n), *wanted = bytes(n);
  down_and_up(wide, narrow, wanted, n);
}
#else
void both_down(uint16_t *restrict out, const uint16_t *in, int last) {
  for (int i = 0; i <= last; i++) out[last - i] = in[last - i] + i;
}
void down_and_up(uint32_t *restrict out, const uint8_t *in, const uint8_t *wanted, size_t n) {
  while (n--) {
    if (*wanted++ & 1) out[n] = *in;
    in++;
  }
}
#endif
