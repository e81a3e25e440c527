// Multiplies two small row-major matrices in textbook i-j-k order, as in Kalman filters and robot control.
#include "kernel.h"

void kernel(float *c, const float *a, const float *b, int rows, int cols, int inner);

#if defined(DRIVER)
void drive(int n) {
  int rows = n > 600 ? 18 + n % 5 : (n + 3) / 4 % 23, cols = n > 600 ? 18 + n % 7 : 3 + n / 5 % 20;
  int inner = n > 600 ? 20 : n == 65 ? 0 : 3 + n / 6 % 16;
  float *c = f32s(rows * cols), *a = f32s(rows * inner), *b = f32s(inner * cols);
  if (n == 66) a = c;
  if (n == 67) b = c;
  TIMED(kernel(c, a, b, rows, cols, inner));
}
#else
void kernel(float *c, const float *a, const float *b, int rows, int cols, int inner) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < cols; j++) {
      float sum = 0.0f;
      for (int k = 0; k < inner; k++)
        sum += a[i * inner + k] * b[k * cols + j];
      c[i * cols + j] = sum;
    }
}
#endif
