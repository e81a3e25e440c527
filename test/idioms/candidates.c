// An iteration may offer several candidates for an extreme, and a comparison may let NaNs pass.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
#include "inputs.h"

long best_of_pairs(const int32_t *a, long n);
long best_or_nan(const float *a, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(best_of_pairs(varied_ints(2 * n, 4), n));
  KEEP(best_or_nan(varied_floats(n, 4), n));
}
#else
long best_of_pairs(const int32_t *a, long n) {
  long where = -1;
  int32_t best = INT32_MIN;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (long i = 0; i < n; i++) {
    if (a[2 * i] > best) best = a[2 * i], where = 2 * i;
    if (a[2 * i + 1] > best) best = a[2 * i + 1], where = 2 * i + 1;
  }
  return where;
}

long best_or_nan(const float *a, long n) {
  long where = -1;
  float best = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (long i = 0; i < n; i++)
    if (!(a[i] <= best)) best = a[i], where = i;
  return where;
}
#endif
