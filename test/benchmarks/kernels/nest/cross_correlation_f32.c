// Correlates two signals at a few lags, each over their shrinking overlap, as in delay estimation and LPC analysis.
#include "kernel.h"

void kernel(float *corr, size_t lags, const float *x, const float *y, size_t n);

#if defined(DRIVER)
void drive(int n) {
  size_t lags = n > 600 ? 9 + n % 3 : 9 + 2 * (n % 5);
  float *corr = f32s(lags), *x = f32s(n), *y = f32s(n);
  if (n == 67) corr = x + 3;
  if (n == 68) corr = y + 40;
  TIMED(kernel(corr, lags, x, y, n));
}
#else
void kernel(float *corr, size_t lags, const float *x, const float *y, size_t n) {
  for (size_t lag = 0; lag < lags; lag++) {
    float sum = 0;
    for (size_t i = 0; i + lag < n; i++)
      sum += x[i] * y[i + lag];
    corr[lag] = sum;
  }
}
#endif
