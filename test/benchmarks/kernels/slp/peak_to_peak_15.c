// Finds the spread between the largest and smallest of fifteen sensor samples, for a stability test.
// sizes: fixed
#include "kernel.h"

int kernel(const int16_t *window);

#if defined(DRIVER)
void drive(int n) {
  int16_t *window = INTS(int16_t, 15);
  int spread;
  read_only(window);
  TIMED(spread = kernel(window));
  KEEP(spread);
}
#else
int kernel(const int16_t *window) {
  int16_t low = window[0], high = window[0];
  for (int i = 1; i < 15; i++) {
    if (window[i] < low) low = window[i];
    if (window[i] > high) high = window[i];
  }
  return high - low;
}
#endif
