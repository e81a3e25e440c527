// Counts escape iterations along one row of the Mandelbrot set: an inner loop whose trip count depends on the data.
#include "kernel.h"

void kernel(uint16_t *counts, int width, float left, float step, float ci, int limit);

#if defined(DRIVER)
void drive(int n) {
  int width = n > 600 ? n / 8 : n;
  uint16_t *counts = INTS(uint16_t, width);
  float step = 2.6f / (width + 1), ci = below(2200) / 1000.0f - 1.1f;
  TIMED(kernel(counts, width, -2.0f, step, ci, n == 65 ? 0 : 50));
}
#else
void kernel(uint16_t *counts, int width, float left, float step, float ci, int limit) {
  for (int x = 0; x < width; x++) {
    float cr = left + x * step;
    float zr = 0, zi = 0;
    int count = 0;
    while (count < limit && zr * zr + zi * zi <= 4.0f) {
      float t = zr * zr - zi * zi + cr;
      zi = 2.0f * zr * zi + ci;
      zr = t;
      count++;
    }
    counts[x] = count;
  }
}
#endif
