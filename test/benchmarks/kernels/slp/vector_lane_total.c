// Adds the lanes of two GNU vector accumulators and a scalar remainder, the last step of portable SIMD code.
// sizes: fixed
#include "kernel.h"

typedef int16_t i16x8 __attribute__((vector_size(16)));
int kernel(i16x8 even, i16x8 odd, int remainder);

#if defined(DRIVER)
void drive(int n) {
  i16x8 *v = INTS(i16x8, 2), even = v[0], odd = v[1];
  int remainder = below(1000), total;
  TIMED(total = kernel(even, odd, remainder));
  KEEP(total);
}
#else
int kernel(i16x8 even, i16x8 odd, int remainder) {
  int total = remainder;
  for (int lane = 0; lane < 8; lane++) total += even[lane] + odd[lane];
  return total;
}
#endif
