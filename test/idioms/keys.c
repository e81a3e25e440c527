// Extremes whose key is computed anew from the best element, and those that replace a NaN as Fortran's do.
// RUN: %check-run %s --options= --options=ignore-cost,vectors=sve | FileCheck %s
#include "inputs.h"

int pivot(const double *a, int n);
int closest(const int16_t *a, int n, int wanted);
int first_number(const float *a, int n, float best);

#if defined(DRIVER)
void drive(int n) {
  KEEP(pivot(varied_floats(n, 8), n));
  KEEP(closest(varied_ints(n, 2), n, below(100)));
  KEEP(first_number(varied_floats(n, 4), n, n % 2 ? __builtin_nanf("") : 0));
}
#else
int pivot(const double *a, int n) {
  int where = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 1; i < n; i++)
    if (__builtin_fabs(a[i]) > __builtin_fabs(a[where])) where = i;
  return where;
}

int closest(const int16_t *a, int n, int wanted) {
  int best = 1 << 20;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 0; i < n; i++)
    if (__builtin_abs(a[i] - wanted) < __builtin_abs(best - wanted)) best = a[i];
  return best;
}

int first_number(const float *a, int n, float best) {
  int where = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 0; i < n; i++)
    if ((a[i] > best) | ((best != best) & (a[i] == a[i]))) best = a[i], where = i;
  return where;
}
#endif
