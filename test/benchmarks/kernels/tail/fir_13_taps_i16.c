// Computes one output of a 13-tap fixed-point filter, in speech and radio signal processing.
// sizes: fixed
#include "kernel.h"

int32_t kernel(const int16_t *history, const int16_t *taps);

#if defined(DRIVER)
void drive(int n) {
  int16_t *history = INTS(int16_t, 13), *taps = INTS(int16_t, 13);
  for (int i = 0; i < 13; i++) taps[i] >>= 3;
  read_only(history), read_only(taps);
  int32_t sum;
  TIMED(sum = kernel(history, taps));
  KEEP(sum);
}
#else
int32_t kernel(const int16_t *history, const int16_t *taps) {
  int32_t sum = 0;
  for (int i = 0; i < 13; i++) sum += history[i] * taps[i];
  return sum;
}
#endif
