// Checks that timestamps never decrease, as databases do before they skip a sort.
#include "kernel.h"

int kernel(const int64_t *times, long count);

#if defined(DRIVER)
void drive(int n) {
  // One column in eight steps back at its last value.
  int64_t *times = INTS(int64_t, n), now = -1000;
  for (int i = 0; i < n; i++) times[i] = now += below(4) ? below(1000) : 0;
  if (n > 1 && !below(8)) times[n - 1] = times[n - 2] - 1;
  int sorted;
  read_only(times);
  TIMED(sorted = kernel(times, n));
  KEEP(sorted);
}
#else
int kernel(const int64_t *times, long count) {
  for (long i = 1; i < count; i++)
    if (times[i] < times[i - 1]) return 0;
  return 1;
}
#endif
