// Pads decoded RGB pixels with an opaque alpha, before a texture upload.
#include "kernel.h"

void kernel(uint8_t *restrict rgba, const uint8_t *restrict rgb, unsigned count);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *rgba = bytes(4 * n), *rgb = bytes(3 * n);
  read_only(rgb);
  TIMED(kernel(rgba, rgb, n));
}
#else
void kernel(uint8_t *restrict rgba, const uint8_t *restrict rgb, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    *rgba++ = *rgb++;
    *rgba++ = *rgb++;
    *rgba++ = *rgb++;
    *rgba++ = 255;
  }
}
#endif
