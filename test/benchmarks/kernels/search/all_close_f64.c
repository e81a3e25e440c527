// Checks that two vectors agree within a tolerance, as in the convergence tests of iterative solvers.
#include "kernel.h"
#include <math.h>
#include <stdbool.h>

bool kernel(const double *restrict now, const double *restrict before, int count, double tolerance);

#if defined(DRIVER)
void drive(int n) {
  // One pair in eight differs in its last element.
  double *now = f64s(n), *before = f64s(n);
  for (int i = 0; i < n; i++) before[i] = now[i] + before[i] * 1e-10;
  if (n && !below(8)) now[n - 1] += 1e-6;
  if (n > 64 && n < 1000) now[below(n)] = __builtin_nan("");
  bool close;
  read_only(now), read_only(before);
  TIMED(close = kernel(now, before, n, 1e-9));
  KEEP(close);
}
#else
bool kernel(const double *restrict now, const double *restrict before, int count, double tolerance) {
  for (int i = 0; i < count; i++)
    if (fabs(now[i] - before[i]) > tolerance) return false;
  return true;
}
#endif
