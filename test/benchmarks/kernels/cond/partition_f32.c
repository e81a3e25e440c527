// Deals values to two arrays by a pivot, as in quickselect and in building k-d and decision trees.
#include "kernel.h"

int kernel(float *restrict left, float *restrict right, const float *restrict values, int count, float pivot);

#if defined(DRIVER)
void drive(int n) {
  float *values = f32s(n), pivot = 0.1f;
  if (n > 64 && n < 1000) values[below(n)] = __builtin_nanf("");
  int smaller = 0, lefts;
  for (int i = 0; i < n; i++) smaller += values[i] < pivot;
  float *left = f32s(smaller), *right = f32s(n - smaller);
  read_only(values);
  TIMED(lefts = kernel(left, right, values, n, pivot));
  KEEP(lefts);
}
#else
int kernel(float *restrict left, float *restrict right, const float *restrict values, int count, float pivot) {
  int l = 0, r = 0;
  for (int i = 0; i < count; i++) {
    if (values[i] < pivot) left[l++] = values[i];
    else right[r++] = values[i];
  }
  return l;
}
#endif
