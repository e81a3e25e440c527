// Advances the seven joint angles of a robot arm by one time step and holds them within their limits.
// sizes: fixed
#include "kernel.h"
#include <math.h>

void kernel(float *restrict angle, const float *speed, const float *limit, float dt);

#if defined(DRIVER)
void drive(int n) {
  float *angle = f32s(7), *speed = f32s(7), *limit = f32s(7);
  for (int j = 0; j < 7; j++) limit[j] = 0.9f + 0.1f * limit[j];
  TIMED(kernel(angle, speed, limit, 0.01f));
}
#else
void kernel(float *restrict angle, const float *speed, const float *limit, float dt) {
  for (int j = 0; j < 7; j++) angle[j] = fminf(fmaxf(angle[j] + speed[j] * dt, -limit[j]), limit[j]);
}
#endif
