// Adds one set of 25 latency buckets to another, when a server merges the statistics of its threads.
// sizes: fixed
#include "kernel.h"

void kernel(uint32_t *total, const uint32_t *part);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *total = INTS(uint32_t, 25), *part = INTS(uint32_t, 25), *both = INTS(uint32_t, 27);
  TIMED(kernel(total, part));
  kernel(both + 2, both);
}
#else
void kernel(uint32_t *total, const uint32_t *part) {
  for (int i = 0; i < 25; i++) total[i] += part[i];
}
#endif
