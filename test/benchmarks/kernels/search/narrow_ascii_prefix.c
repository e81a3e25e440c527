// Copies UTF-16 code units to bytes up to the first that is not ASCII, the fast path of UTF-8 encoders.
#include "kernel.h"

int kernel(uint8_t *restrict out, const uint16_t *restrict in, int count);

#if defined(DRIVER)
void drive(int n) {
  // The run of ASCII has n units; half of the strings end there.
  int more = below(2), count = more ? n + 1 + below(32) : n, done;
  uint16_t *in = INTS(uint16_t, n + more);
  uint8_t *out = bytes(n);
  for (int i = 0; i < n; i++) in[i] = ' ' + below(95);
  if (more) in[n] = 0x80 << below(9);
  read_only(in);
  TIMED(done = kernel(out, in, count));
  KEEP(done);
}
#else
int kernel(uint8_t *restrict out, const uint16_t *restrict in, int count) {
  int i = 0;
  for (; i < count; i++) {
    if (in[i] >= 0x80) break;
    out[i] = (uint8_t)in[i];
  }
  return i;
}
#endif
