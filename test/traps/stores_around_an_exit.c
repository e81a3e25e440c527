// In the iteration that leaves, a store before the exit must happen and one after it must not; later iterations store nothing.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

int kernel(uint8_t *restrict before, uint32_t *restrict after, const uint8_t *in, int bound);

#if defined(DRIVER)
void drive(int n) {
  int stops[] = {0, n / 2, n ? n - 1 : 0, n};
  for (int k = 0; k < 4; k++) {
    int stop = stops[k];
    uint8_t *in = bytes(n), *before = bytes(stop < n ? stop + 1 : n);
    uint32_t *after = INTS(uint32_t, stop);
    for (int i = 0; i < n; i++) in[i] = i == stop || (i > stop && below(2)) ? 0 : in[i] | 1;
    KEEP(kernel(before, after, in, n));
  }
}
#else
int kernel(uint8_t *restrict before, uint32_t *restrict after, const uint8_t *in, int bound) {
  for (int i = 0; i < bound; i++) {
    before[i] = in[i] + 1;
    if (!in[i]) return i;
    after[i] += in[i];
  }
  return -1;
}
#endif
