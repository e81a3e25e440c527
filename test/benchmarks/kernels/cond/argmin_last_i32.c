// Finds the cheapest candidate, the last one on a tie, as in mode decisions and Viterbi trace-back.
#include "kernel.h"

int kernel(const int32_t *costs, int count);

#if defined(DRIVER)
void drive(int n) {
  // Ties are common. Some sizes have only the greatest cost.
  int32_t *costs = INTS(int32_t, n);
  for (int i = 0; i < n; i++) costs[i] = n > 64 && n < 68 ? INT32_MAX : (int)below(200) - 20;
  int at;
  read_only(costs);
  TIMED(at = kernel(costs, n));
  KEEP(at);
}
#else
int kernel(const int32_t *costs, int count) {
  int32_t best = INT32_MAX;
  int at = -1;
  for (int i = 0; i < count; i++)
    if (costs[i] <= best) best = costs[i], at = i;
  return at;
}
#endif
