// Replaces timestamps by zigzag-coded differences from the one before, as column stores do ahead of bit packing.
#include "kernel.h"

uint64_t kernel(uint64_t *values, size_t n, uint64_t previous);

#if defined(DRIVER)
void drive(int n) {
  uint64_t *values = INTS(uint64_t, n), start = 1700000000000 + below(1000000), last;
  for (int i = 0; i < n; i++) values[i] = start + 1000 * i + below(1500);
  TIMED(last = kernel(values, n, start));
  KEEP(last);
}
#else
uint64_t kernel(uint64_t *values, size_t n, uint64_t previous) {
  for (uint64_t *end = values + n; values != end; values++) {
    uint64_t current = *values;
    int64_t delta = current - previous;
    *values = (uint64_t)delta << 1 ^ delta >> 63;
    previous = current;
  }
  return previous;
}
#endif
