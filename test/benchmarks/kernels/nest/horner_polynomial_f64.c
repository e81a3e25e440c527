// Evaluates a polynomial of run-time degree at each point by Horner's rule, as in sensor calibration and curve fitting.
#include "kernel.h"

void kernel(double *y, const double *x, int n, const double *coef, int degree);

#if defined(DRIVER)
void drive(int n) {
  int degree = n == 65 ? 0 : 4 + n % 5;
  double *y = f64s(n), *x = f64s(n + (n == 67)), *coef = f64s(degree + 1);
  if (n == 66) y = x;
  if (n == 67) y = x + 1;
  if (n == 68) coef = y + 5;
  TIMED(kernel(y, x, n, coef, degree));
}
#else
void kernel(double *y, const double *x, int n, const double *coef, int degree) {
  for (int i = 0; i < n; i++) {
    double r = coef[degree];
    for (int k = degree - 1; k >= 0; k--)
      r = r * x[i] + coef[k];
    y[i] = r;
  }
}
#endif
