// Converts packed little-endian 24-bit samples to floats, as when reading a WAV file.
#include "kernel.h"

void kernel(float *restrict out, const uint8_t *restrict in, int samples);

#if defined(DRIVER)
void drive(int n) {
  float *out = f32s(n);
  uint8_t *in = bytes(3 * n);
  read_only(in);
  TIMED(kernel(out, in, n));
}
#else
void kernel(float *restrict out, const uint8_t *restrict in, int samples) {
  for (int i = 0; i < samples; i++, in += 3) {
    int32_t s = (int32_t)((uint32_t)in[0] << 8 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 24) >> 8;
    out[i] = s * (1.0f / 8388608);
  }
}
#endif
