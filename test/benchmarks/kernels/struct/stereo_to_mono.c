// Averages the two channels of 16-bit stereo audio, as before speech recognition.
#include "kernel.h"

void kernel(int16_t *mono, const int16_t *stereo, size_t frames);

#if defined(DRIVER)
void drive(int n) {
  int16_t *mono = INTS(int16_t, n), *stereo = INTS(int16_t, 2 * n), *shared = INTS(int16_t, 2 * n + 8);
  read_only(stereo);
  TIMED(kernel(mono, stereo, n));
  kernel(shared + below(9), shared + 2, n);
}
#else
void kernel(int16_t *mono, const int16_t *stereo, size_t frames) {
  for (size_t i = 0; i < frames; i++) mono[i] = (stereo[2 * i] + stereo[2 * i + 1]) >> 1;
}
#endif
