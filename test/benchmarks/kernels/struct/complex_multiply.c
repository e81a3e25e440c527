// Multiplies two spectra element by element, the middle step of FFT convolution.
#include "kernel.h"

typedef struct { float re, im; } cfloat;
void kernel(cfloat *restrict out, const cfloat *a, const cfloat *b, int n);

#if defined(DRIVER)
void drive(int n) {
  cfloat *out = (cfloat *)f32s(2 * n), *a = (cfloat *)f32s(2 * n), *b = (cfloat *)f32s(2 * n);
  read_only(a), read_only(b);
  TIMED(kernel(out, a, b, n));
}
#else
void kernel(cfloat *restrict out, const cfloat *a, const cfloat *b, int n) {
  for (int i = 0; i < n; i++) {
    out[i].re = a[i].re * b[i].re - a[i].im * b[i].im;
    out[i].im = a[i].re * b[i].im + a[i].im * b[i].re;
  }
}
#endif
