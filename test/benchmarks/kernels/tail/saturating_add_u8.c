// Adds two rows of pixels with saturation.
#include "kernel.h"

void kernel(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *out = bytes(n), *a = bytes(n), *b = bytes(n);
  TIMED(kernel(out, a, b, n));
}
#else
void kernel(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) {
    int sum = a[i] + b[i];
    out[i] = sum > 255 ? 255 : sum;
  }
}
#endif
