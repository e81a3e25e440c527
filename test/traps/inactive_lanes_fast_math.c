// Fast math allows any order, but inactive lanes must still stay out of a minimum, a product and a sum of quotients.
// flags: -ffast-math
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

float minimum(const float *a, int n);
double product(const double *a, int n);
double quotients(const double *a, const double *b, int n);

#if defined(DRIVER)
void drive(int n) {
  float *positive = whole_f32s(n);
  double *a = whole_f64s(n), *powers = whole_f64s(n);
  for (int i = 0; i < n; i++) positive[i] += 20, powers[i] = below(2) ? -2 : 0.5;
  KEEP(minimum(positive, n));
  KEEP(product(powers, n));
  KEEP(quotients(a, powers, n));
}
#else
float minimum(const float *a, int n) {
  float m = 100;
  for (int i = 0; i < n; i++) m = a[i] < m ? a[i] : m;
  return m;
}
double product(const double *a, int n) {
  double p = 3;
  for (int i = 0; i < n; i++) p *= a[i];
  return p;
}
double quotients(const double *a, const double *b, int n) {
  double sum = 1000000;
  for (int i = 0; i < n; i++) sum += a[i] / b[i];
  return sum;
}
#endif
