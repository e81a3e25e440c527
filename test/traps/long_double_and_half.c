// Long double must keep all 113 bits, and half precision must round exactly where the source assigns.
// RUN: %check-trap %s
#include "kernel.h"

long double total(const double *a, int n);
void negate_selected(long double *restrict out, const long double *in, const double *sign, int n);
float half_total(const _Float16 *a, int n);
void half_through_float(_Float16 *restrict a, int n);

#if defined(DRIVER)
void drive(int n) {
  double *a = f64s(n);
  long double *out = INTS(long double, n), *in = INTS(long double, n);
  _Float16 *halves = INTS(_Float16, n);
  for (int i = 0; i < n; i++) in[i] = a[i] / 3.0L, halves[i] = (float)a[i];
  KEEP(total(a, n));
  negate_selected(out, in, a, n);
  KEEP(half_total(halves, n));
  half_through_float(halves, n);
}
#else
long double total(const double *a, int n) {
  long double sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}
void negate_selected(long double *restrict out, const long double *in, const double *sign, int n) {
  for (int i = 0; i < n; i++)
    if (sign[i] < 0) out[i] = -in[i];
}
float half_total(const _Float16 *a, int n) {
  _Float16 sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}
void half_through_float(_Float16 *restrict a, int n) {
  for (int i = 0; i < n; i++) {
    float square = (float)a[i] * (float)a[i];
    a[i] = square - 0.25f;
  }
}
#endif
