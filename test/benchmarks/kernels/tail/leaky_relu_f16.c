// Applies a leaky ReLU to half-precision activations in neural network inference.
#include "kernel.h"

void kernel(_Float16 *restrict out, const _Float16 *restrict in, _Float16 slope, unsigned n);

#if defined(DRIVER)
void drive(int n) {
  _Float16 *out = INTS(_Float16, n), *in = INTS(_Float16, n);
  float *values = f32s(n);
  for (int i = 0; i < n; i++) in[i] = 4 * values[i];
  TIMED(kernel(out, in, 0.1f, n));
}
#else
void kernel(_Float16 *restrict out, const _Float16 *restrict in, _Float16 slope, unsigned n) {
  for (unsigned i = 0; i < n; i++) out[i] = in[i] < 0 ? in[i] * slope : in[i];
}
#endif
