// Sums the absolute differences of two 8x4 pixel blocks, the inner step of motion search in a video encoder.
// sizes: fixed
#include "kernel.h"

int kernel(const uint8_t *cur, ptrdiff_t cur_stride, const uint8_t *ref, ptrdiff_t ref_stride);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *cur = bytes(3 * 16 + 8), *ref = bytes(3 * 48 + 8);
  int sad;
  read_only(cur), read_only(ref);
  TIMED(sad = kernel(cur, 16, ref, 48));
  KEEP(sad);
}
#else
int kernel(const uint8_t *cur, ptrdiff_t cur_stride, const uint8_t *ref, ptrdiff_t ref_stride) {
  int sad = 0;
  for (int y = 0; y < 4; y++) {
    for (int x = 0; x < 8; x++) sad += __builtin_abs(cur[x] - ref[x]);
    cur += cur_stride;
    ref += ref_stride;
  }
  return sad;
}
#endif
