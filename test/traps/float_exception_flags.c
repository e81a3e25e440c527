// Where the source watches the floating-point environment, inactive and skipped lanes must raise no exception flag.
// RUN: %check-trap %s
#include "kernel.h"

void kernel(float *restrict out, const float *a, const float *b, int n);
void reciprocal(double *restrict out, const double *a, int n);

#if defined(DRIVER)
#include <fenv.h>
void drive(int n) {
  float *out = f32s(n), *a = whole_f32s(n), *b = whole_f32s(n);
  double *inverse = f64s(n), *c = f64s(n);
  feclearexcept(FE_ALL_EXCEPT);
  kernel(out, a, b, n);
  reciprocal(inverse, c, n);
  KEEP(fetestexcept(FE_INVALID | FE_DIVBYZERO));
}
#else
void kernel(float *restrict out, const float *a, const float *b, int n) {
#pragma STDC FENV_ACCESS ON
  for (int i = 0; i < n; i++)
    if (a[i] != 0) out[i] = b[i] / a[i];
}
void reciprocal(double *restrict out, const double *a, int n) {
#pragma STDC FENV_ACCESS ON
  for (int i = 0; i < n; i++) out[i] = 1 / a[i];
}
#endif
