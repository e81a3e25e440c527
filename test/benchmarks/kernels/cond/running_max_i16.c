// Writes the highest sample so far at each position, as in peak-hold meters and horizon lines.
#include "kernel.h"

void kernel(int16_t *restrict peaks, const int16_t *restrict samples, int count);

#if defined(DRIVER)
void drive(int n) {
  int16_t *samples = INTS(int16_t, n), *peaks = INTS(int16_t, n);
  for (int i = 0; i < n; i++) samples[i] = samples[i] / 16 + 4 * i - 1000;
  read_only(samples);
  TIMED(kernel(peaks, samples, n));
}
#else
void kernel(int16_t *restrict peaks, const int16_t *restrict samples, int count) {
  int16_t peak = INT16_MIN;
  for (int i = 0; i < count; i++) {
    if (samples[i] > peak) peak = samples[i];
    peaks[i] = peak;
  }
}
#endif
