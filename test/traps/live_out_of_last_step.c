// Values used after the loop must come from the last active lane, whether the last step is empty, partial or full.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

struct result { uint64_t last, before_last, counter, advanced; };

void kernel(struct result *restrict r, uint32_t *restrict out, const uint32_t *in, int n);
uint8_t last_going_down(uint8_t *restrict out, const uint8_t *in, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *out = INTS(uint32_t, n), *in = INTS(uint32_t, n);
  kernel(INTS(struct result, 1), out, in, n);
  uint8_t *small = bytes(n), *source = bytes(n);
  KEEP(last_going_down(small, source, n));
}
#else
void kernel(struct result *restrict r, uint32_t *restrict out, const uint32_t *in, int n) {
  uint32_t last = 111, before_last = 222, *p = out;
  int i = 0;
  for (; i < n; i++) {
    before_last = last;
    last = in[i] * 3 + i;
    *p++ = last - before_last;
  }
  *r = (struct result){last, before_last, i, p - out};
}
uint8_t last_going_down(uint8_t *restrict out, const uint8_t *in, int n) {
  uint8_t last = 99;
  while (n-- > 0) out[n] = last = in[n] + 1;
  return last;
}
#endif
