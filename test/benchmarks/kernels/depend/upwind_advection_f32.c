// Advects a density in place and records its old slope; the second statement reads a cell that the first overwrites next.
#include "kernel.h"

void kernel(float *restrict density, float *restrict slope, const float *restrict source, int n, float dt, float inv_dx);

#if defined(DRIVER)
void drive(int n) {
  float *density = f32s(n + 1), *slope = f32s(n), *source = f32s(n);
  TIMED(kernel(density, slope, source, n, 0.01f, 8.0f));
}
#else
void kernel(float *restrict density, float *restrict slope, const float *restrict source, int n, float dt, float inv_dx) {
  for (int i = 0; i < n; i++) {
    float old = density[i];
    density[i] = old + dt * (source[i] + slope[i]);
    slope[i] = (density[i + 1] - old) * inv_dx;
  }
}
#endif
