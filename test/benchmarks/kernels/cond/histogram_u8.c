// Counts how often each pixel value occurs, as in auto-exposure, equalization and entropy coders.
#include "kernel.h"

void kernel(uint32_t *restrict counts, const uint8_t *restrict pixels, size_t size);

#if defined(DRIVER)
void drive(int n) {
  // A slow walk with noise, so that near neighbours are often equal.
  uint32_t *counts = INTS(uint32_t, 256);
  uint8_t *pixels = bytes(n), level = below(256);
  for (int i = 0; i < n; i++) level += below(5) - 2, pixels[i] = level + below(8);
  read_only(pixels);
  TIMED(kernel(counts, pixels, n));
}
#else
void kernel(uint32_t *restrict counts, const uint8_t *restrict pixels, size_t size) {
  while (size--) counts[*pixels++]++;
}
#endif
