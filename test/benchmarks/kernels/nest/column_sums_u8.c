// Sums each column of a grey image: the projection profile that OCR and motion search use.
#include "kernel.h"

void kernel(uint32_t *restrict sums, const uint8_t *image, size_t stride, size_t width, size_t height);

#if defined(DRIVER)
void drive(int n) {
  size_t width = n > 600 ? n / 3 : n, height = n == 65 ? 0 : n == 66 ? 300 : 12 + 4 * (n % 5), stride = (width + 15) & ~15;
  uint32_t *sums = INTS(uint32_t, width);
  uint8_t *image = bytes(height ? stride * (height - 1) + width : 0);
  TIMED(kernel(sums, image, stride, width, height));
}
#else
void kernel(uint32_t *restrict sums, const uint8_t *image, size_t stride, size_t width, size_t height) {
  for (size_t x = 0; x < width; x++) {
    uint32_t sum = 0;
    for (size_t y = 0; y < height; y++)
      sum += image[y * stride + x];
    sums[x] = sum;
  }
}
#endif
