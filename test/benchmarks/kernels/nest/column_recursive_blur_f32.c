// Runs a one-pole smoothing filter down each column of an image in place: the vertical pass of a recursive blur.
#include "kernel.h"

void kernel(float *image, int stride, int width, int height, float alpha);

#if defined(DRIVER)
void drive(int n) {
  int width = n > 600 ? n / 4 : n, height = n == 65 ? 1 : 12 + 4 * (n % 5), stride = n == 66 ? 3 : (width + 3) & ~3;
  float *image = f32s(stride * (height - 1) + width);
  if (height == 1) read_only(image);
  TIMED(kernel(image, stride, width, height, 0.3f));
}
#else
void kernel(float *image, int stride, int width, int height, float alpha) {
  for (int x = 0; x < width; x++) {
    float *p = image + x;
    float state = *p;
    for (int y = 1; y < height; y++) {
      p += stride;
      state += alpha * (*p - state);
      *p = state;
    }
  }
}
#endif
