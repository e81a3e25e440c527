// Adds a row's sum and sum of squares to totals behind pointers, as a variance routine in an encoder does.
#include "kernel.h"

void kernel(const uint8_t *pixels, int n, uint32_t *sum, uint32_t *squares);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *pixels = bytes(n);
  uint32_t *sum = INTS(uint32_t, 1), *squares = INTS(uint32_t, 1);
  if (n == 0) read_only(sum);
  if (n == 66) squares = sum;
  if (n == 68) sum = (uint32_t *)pixels + 5;
  TIMED(kernel(pixels, n, sum, squares));
}
#else
void kernel(const uint8_t *pixels, int n, uint32_t *sum, uint32_t *squares) {
  for (int i = 0; i < n; i++) {
    *sum += pixels[i];
    *squares += pixels[i] * pixels[i];
  }
}
#endif
