// Moves falling sparks and draws a random brightness for each: one serial recurrence beside independent statements.
#include "kernel.h"

uint32_t kernel(float *restrict height, float *restrict speed, uint8_t *restrict glow, int n, float dt, uint32_t seed);

#if defined(DRIVER)
void drive(int n) {
  float *height = f32s(n), *speed = f32s(n);
  uint8_t *glow = bytes(n);
  uint32_t seed = below(~0u);
  TIMED(seed = kernel(height, speed, glow, n, 0.016f, seed));
  KEEP(seed);
}
#else
uint32_t kernel(float *restrict height, float *restrict speed, uint8_t *restrict glow, int n, float dt, uint32_t seed) {
  for (int i = 0; i < n; i++) {
    speed[i] -= 9.81f * dt;
    height[i] += speed[i] * dt;
    seed = seed * 1664525u + 1013904223u;
    glow[i] = seed >> 24;
  }
  return seed;
}
#endif
