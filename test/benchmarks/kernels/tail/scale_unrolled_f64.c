// Scales a vector of doubles in a loop unrolled by hand with a clean-up step, as in older numerical libraries.
#include "kernel.h"

void kernel(int n, double factor, double *x);

#if defined(DRIVER)
void drive(int n) {
  double *x = f64s(n);
  TIMED(kernel(n, 1.7, x));
}
#else
void kernel(int n, double factor, double *x) {
  int i;
  for (i = 0; i + 1 < n; i += 2) {
    x[i] *= factor;
    x[i + 1] *= factor;
  }
  if (i < n) x[i] *= factor;
}
#endif
