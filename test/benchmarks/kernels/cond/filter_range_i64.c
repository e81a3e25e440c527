// Copies out the timestamps that fall in a window, as in the scans of time-series databases.
#include "kernel.h"

size_t kernel(int64_t *out, const int64_t *in, size_t count, int64_t from, int64_t to);

#if defined(DRIVER)
void drive(int n) {
  // About 30% pass. Some sizes filter in place, or onto values not yet read.
  int64_t *in = INTS(int64_t, n), *out;
  size_t passing = 0, kept_count;
  for (int i = 0; i < n; i++) in[i] = below(1000), passing += in[i] >= 200 && in[i] < 500;
  out = INTS(int64_t, passing);
  if (n > 64 && n < 100) out = in + n % 2, n--;
  else read_only(in);
  TIMED(kept_count = kernel(out, in, n, 200, 500));
  KEEP(kept_count);
}
#else
size_t kernel(int64_t *out, const int64_t *in, size_t count, int64_t from, int64_t to) {
  size_t k = 0;
  for (size_t i = 0; i < count; i++)
    if (in[i] >= from && in[i] < to) out[k++] = in[i];
  return k;
}
#endif
