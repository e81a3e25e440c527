// Applies a 5x5 fixed-point filter at one pixel, as in an adaptive loop filter where the taps change from pixel to pixel.
// sizes: fixed
#include "kernel.h"

uint8_t kernel(const uint8_t *corner, ptrdiff_t stride, const int16_t *taps);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *corner = bytes(4 * 32 + 5), pixel;
  int16_t *taps = INTS(int16_t, 25);
  for (int i = 0; i < 25; i++) taps[i] = (int)below(41) - 15;
  read_only(corner), read_only(taps);
  TIMED(pixel = kernel(corner, 32, taps));
  KEEP(pixel);
}
#else
uint8_t kernel(const uint8_t *corner, ptrdiff_t stride, const int16_t *taps) {
  int sum = 64;
  for (int y = 0; y < 5; y++)
    for (int x = 0; x < 5; x++) sum += corner[y * stride + x] * taps[y * 5 + x];
  sum >>= 7;
  return sum < 0 ? 0 : sum > 255 ? 255 : sum;
}
#endif
