// Copies the alpha channel out of RGBA pixels, to make a mask or to code it as its own plane.
#include "kernel.h"

void kernel(uint8_t *restrict alpha, const uint8_t *restrict rgba, int width);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *alpha = bytes(n), *rgba = bytes(4 * n);
  read_only(rgba);
  TIMED(kernel(alpha, rgba, n));
}
#else
void kernel(uint8_t *restrict alpha, const uint8_t *restrict rgba, int width) {
  for (int x = 0; x < width; x++) alpha[x] = rgba[4 * x + 3];
}
#endif
