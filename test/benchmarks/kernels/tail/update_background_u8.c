// Marks moving pixels and lets the still ones refresh the background image, in motion detection.
#include "kernel.h"
#include <stdlib.h>

void kernel(uint8_t *restrict mask, uint8_t *restrict background, const uint8_t *restrict frame, uint8_t threshold, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *mask = bytes(n), *background = bytes(n), *frame = bytes(n);
  for (int i = 0, moving = 0; i < n; i++) {
    if (below(moving ? 10 : 50) == 0) moving = !moving;
    if (!moving) frame[i] = background[i] ^ below(8);
  }
  TIMED(kernel(mask, background, frame, 20, n));
}
#else
void kernel(uint8_t *restrict mask, uint8_t *restrict background, const uint8_t *restrict frame, uint8_t threshold, int n) {
  for (int i = 0; i < n; i++) {
    if (abs(frame[i] - background[i]) > threshold) {
      mask[i] = 255;
    } else {
      mask[i] = 0;
      background[i] = (background[i] + frame[i] + 1) >> 1;
    }
  }
}
#endif
