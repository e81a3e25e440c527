// Expands signed bytes to floats in strips of 32 that share a scale, as for block-quantized model weights.
#include "kernel.h"

void kernel(float *restrict out, const int8_t *restrict q, const float *restrict scales, int n);

#if defined(DRIVER)
void drive(int n) {
  float *out = f32s(n), *scales = f32s((n + 31) / 32);
  int8_t *q = bytes(n);
  TIMED(kernel(out, q, scales, n));
}
#else
void kernel(float *restrict out, const int8_t *restrict q, const float *restrict scales, int n) {
  for (int start = 0; start < n; start += 32) {
    int end = start + 32 < n ? start + 32 : n;
    float scale = scales[start / 32];
    for (int i = start; i < end; i++) out[i] = q[i] * scale;
  }
}
#endif
