// Takes the integer square root of each power value digit by digit, as fixed-point code does for spectrum magnitudes.
#include "kernel.h"

void kernel(uint16_t *out, const uint32_t *in, size_t n);

#if defined(DRIVER)
void drive(int n) {
  size_t count = n > 600 ? n / 3 : n;
  uint16_t *out = INTS(uint16_t, count);
  uint32_t *in = INTS(uint32_t, count);
  for (size_t i = 0; i < count; i++) in[i] >>= n > 64 && n < 600 ? below(32) : 6 + below(10);
  TIMED(kernel(out, in, count));
}
#else
void kernel(uint16_t *out, const uint32_t *in, size_t n) {
  while (n--) {
    uint32_t rest = *in++, root = 0, bit = 1u << 30;
    while (bit > rest)
      bit >>= 2;
    while (bit) {
      if (rest >= root + bit) {
        rest -= root + bit;
        root = (root >> 1) + bit;
      } else {
        root >>= 1;
      }
      bit >>= 2;
    }
    *out++ = root;
  }
}
#endif
