// Separates frames from an eight-channel ADC or microphone array into one row for each channel.
#include "kernel.h"

void kernel(int16_t *restrict rows, const int16_t *restrict frames, size_t count);

#if defined(DRIVER)
void drive(int n) {
  int16_t *rows = INTS(int16_t, 8 * n), *frames = INTS(int16_t, 8 * n);
  read_only(frames);
  TIMED(kernel(rows, frames, n));
}
#else
void kernel(int16_t *restrict rows, const int16_t *restrict frames, size_t count) {
  for (size_t i = 0; i < count; i++)
    for (size_t channel = 0; channel < 8; channel++) rows[channel * count + i] = frames[8 * i + channel];
}
#endif
