// Turns gaps back into ascending ids by a prefix sum, as in posting lists and columnar formats.
#include "kernel.h"

void kernel(uint32_t *ids, const uint32_t *gaps, size_t count, uint32_t base);

#if defined(DRIVER)
void drive(int n) {
  // Some sizes decode in place, or onto gaps not yet read.
  uint32_t *gaps = INTS(uint32_t, n), *ids = INTS(uint32_t, n), base = below(1 << 20);
  for (int i = 0; i < n; i++) gaps[i] %= 300;
  if (n > 64 && n < 100) ids = gaps + n % 3, n -= 2;
  else read_only(gaps);
  TIMED(kernel(ids, gaps, n, base));
}
#else
void kernel(uint32_t *ids, const uint32_t *gaps, size_t count, uint32_t base) {
  for (size_t i = 0; i < count; i++) {
    base += gaps[i];
    ids[i] = base;
  }
}
#endif
