// Takes one explicit diffusion step on the inside of a grid with a five-point stencil, as in heat and fluid solvers.
#include "kernel.h"

void kernel(float *next, const float *grid, int width, int height, float rate);

#if defined(DRIVER)
void drive(int n) {
  int width = n > 600 ? n / 8 : n + 2, height = n > 600 ? 30 : 8 + n % 5;
  float *next = f32s(width * height), *grid = f32s(width * height);
  if (n == 66) next = grid;
  TIMED(kernel(next, grid, width, height, 0.2f));
}
#else
void kernel(float *next, const float *grid, int width, int height, float rate) {
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      int i = y * width + x;
      float laplacian = grid[i - 1] + grid[i + 1] + grid[i - width] + grid[i + width] - 4.0f * grid[i];
      next[i] = grid[i] + rate * laplacian;
    }
}
#endif
