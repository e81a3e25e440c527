// Converts a webcam's YUYV row to packed RGB, two pixels from every four bytes.
#include "kernel.h"

static inline uint8_t clamp(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }
void kernel(uint8_t *restrict rgb, const uint8_t *restrict yuyv, int pairs);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *rgb = bytes(6 * n), *yuyv = bytes(4 * n);
  for (int i = 0; i < 2 * n; i++) yuyv[2 * i + 1] = 96 + below(64);
  read_only(yuyv);
  TIMED(kernel(rgb, yuyv, n));
}
#else
void kernel(uint8_t *restrict rgb, const uint8_t *restrict yuyv, int pairs) {
  for (int i = 0; i < pairs; i++, yuyv += 4, rgb += 6) {
    int y0 = yuyv[0], u = yuyv[1] - 128, y1 = yuyv[2], v = yuyv[3] - 128;
    int red = 359 * v >> 8, green = (-88 * u - 183 * v) >> 8, blue = 454 * u >> 8;
    rgb[0] = clamp(y0 + red);
    rgb[1] = clamp(y0 + green);
    rgb[2] = clamp(y0 + blue);
    rgb[3] = clamp(y1 + red);
    rgb[4] = clamp(y1 + green);
    rgb[5] = clamp(y1 + blue);
  }
}
#endif
