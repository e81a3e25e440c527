// A loop that goes on while two conditions hold has a counted exit and one that is not.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "inputs.h"

long common_length(const uint32_t *a, const uint32_t *b, long n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n + 1), *b = INTS(uint32_t, n + 1);
  for (int i = below(n + 2); i--;) b[i] = a[i];
  KEEP(common_length(a, b, n));
}
#else
long common_length(const uint32_t *a, const uint32_t *b, long n) {
  long i = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  while ((a[i] == b[i]) & (i < n)) i++;
  return i;
}
#endif
