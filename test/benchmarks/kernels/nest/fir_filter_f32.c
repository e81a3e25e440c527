// Runs a FIR filter over a block of audio whose history lies just before it.
#include "kernel.h"

void kernel(float *restrict out, const float *in, int n, const float *coef, int taps);

#if defined(DRIVER)
void drive(int n) {
  static const int lengths[] = {8, 31, 15, 24, 21};
  int taps = lengths[n % 5], count = n > 64 ? n / 3 : n;
  float *out = f32s(count), *history = f32s(count + taps - 1), *coef = f32s(taps);
  TIMED(kernel(out, history + taps - 1, count, coef, taps));
}
#else
void kernel(float *restrict out, const float *in, int n, const float *coef, int taps) {
  for (int i = 0; i < n; i++) {
    float acc = 0.0f;
    for (int k = 0; k < taps; k++)
      acc += coef[k] * in[i - k];
    out[i] = acc;
  }
}
#endif
