// Divides totals by counts where the count is not zero, to finish a grouped average in a query engine.
#include "kernel.h"

void kernel(int32_t *average, const int32_t *total, const int32_t *count, int groups);

#if defined(DRIVER)
void drive(int n) {
  int32_t *average = INTS(int32_t, n), *total = INTS(int32_t, n), *count = INTS(int32_t, n);
  for (int i = 0; i < n; i++) total[i] >>= 10, count[i] = below(10) ? 1 + below(500) : 0;
  TIMED(kernel(average, total, count, n));
  if (n > 1) kernel(total + 1, total, count, n - 1);
}
#else
void kernel(int32_t *average, const int32_t *total, const int32_t *count, int groups) {
  for (int i = 0; i < groups; i++) average[i] = count[i] != 0 ? total[i] / count[i] : 0;
}
#endif
