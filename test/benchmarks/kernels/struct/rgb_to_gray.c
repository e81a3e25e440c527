// Converts a row of packed RGB pixels to luma, the first step of most computer-vision pipelines.
#include "kernel.h"

void kernel(uint8_t *restrict gray, const uint8_t *restrict rgb, int width);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *gray = bytes(n), *rgb = bytes(3 * n);
  read_only(rgb);
  TIMED(kernel(gray, rgb, n));
}
#else
void kernel(uint8_t *restrict gray, const uint8_t *restrict rgb, int width) {
  for (int x = 0; x < width; x++)
    gray[x] = (77 * rgb[3 * x] + 150 * rgb[3 * x + 1] + 29 * rgb[3 * x + 2] + 128) >> 8;
}
#endif
