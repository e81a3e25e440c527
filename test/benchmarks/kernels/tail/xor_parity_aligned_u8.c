// Folds a data block into a parity block after stepping bytewise to an aligned address, as in erasure coding.
#include "kernel.h"

void kernel(uint8_t *restrict parity, const uint8_t *restrict data, size_t n);

#if defined(DRIVER)
void drive(int n) {
  int skip = below(16);
  uint8_t *parity = bytes(skip + n), *data = bytes(n);
  TIMED(kernel(parity + skip, data, n));
}
#else
void kernel(uint8_t *restrict parity, const uint8_t *restrict data, size_t n) {
  while (n > 0 && (uintptr_t)parity % 16 != 0) {
    *parity++ ^= *data++;
    n--;
  }
  for (size_t i = 0; i < n; i++) parity[i] ^= data[i];
}
#endif
