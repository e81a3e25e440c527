// Finds the range of a tensor by plain comparisons, as in choosing quantization scales and plot axes.
#include "kernel.h"
#include <float.h>

void kernel(const float *values, int count, float *low, float *high);

#if defined(DRIVER)
void drive(int n) {
  // Some sizes have a NaN, or a bound that is a zero of either sign.
  float *values = f32s(n), *range = f32s(2);
  if (n > 64 && n < 1000) {
    for (int i = 0; i < n && n % 3; i++)
      if (n % 2 ? values[i] < 0 : values[i] > 0) values[i] = below(2) ? 0.0f : -0.0f;
    if (n % 3 == 0) values[below(n)] = __builtin_nanf("");
  }
  read_only(values);
  TIMED(kernel(values, n, range, range + 1));
}
#else
void kernel(const float *values, int count, float *low, float *high) {
  float lo = FLT_MAX, hi = -FLT_MAX;
  for (int i = 0; i < count; i++) {
    if (values[i] < lo) lo = values[i];
    if (values[i] > hi) hi = values[i];
  }
  *low = lo, *high = hi;
}
#endif
