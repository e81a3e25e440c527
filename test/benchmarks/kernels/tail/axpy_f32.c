// Adds a multiple of one vector to another, the basic step of linear algebra and gradient descent.
#include "kernel.h"

void kernel(size_t n, float a, const float *x, float *y);

#if defined(DRIVER)
void drive(int n) {
  float *x = f32s(n), *y = f32s(n);
  TIMED(kernel(n, 0.37f, x, y));
  if (n > 3) kernel(n - 3, 0.37f, x, x + 3);
}
#else
void kernel(size_t n, float a, const float *x, float *y) {
  for (size_t i = 0; i < n; i++) y[i] += a * x[i];
}
#endif
