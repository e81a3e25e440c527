// Maps packed x, y points to window coordinates with the y axis flipped, two floats a step, in 2D graphics.
#include "kernel.h"

void kernel(float *xy, int floats, float scale, float x0, float height);

#if defined(DRIVER)
void drive(int n) {
  float *xy = f32s(2 * n);
  TIMED(kernel(xy, 2 * n, 540.0f, 960.0f, 1080.0f));
}
#else
void kernel(float *xy, int floats, float scale, float x0, float height) {
  for (int i = 0; i < floats; i += 2) {
    xy[i] = xy[i] * scale + x0;
    xy[i + 1] = height - xy[i + 1] * scale;
  }
}
#endif
