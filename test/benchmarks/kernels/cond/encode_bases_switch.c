// Maps DNA letters to small codes through a switch, as in read aligners and k-mer counters.
#include "kernel.h"

void kernel(uint8_t *codes, const char *bases, int length);

#if defined(DRIVER)
void drive(int n) {
  // One letter in fifty is something else. Some sizes encode in place, or onto letters not yet read.
  char *bases = bytes(n);
  uint8_t *codes = bytes(n);
  for (int i = 0; i < n; i++)
    if (below(50)) bases[i] = "ACGT"[below(4)];
  if (n > 64 && n < 100) codes = (uint8_t *)bases + n % 3, n -= 2;
  else read_only(bases);
  TIMED(kernel(codes, bases, n));
}
#else
void kernel(uint8_t *codes, const char *bases, int length) {
  for (int i = 0; i < length; i++) {
    switch (bases[i]) {
    case 'A': codes[i] = 0; break;
    case 'C': codes[i] = 1; break;
    case 'G': codes[i] = 2; break;
    case 'T': codes[i] = 3; break;
    default: codes[i] = 4;
    }
  }
}
#endif
