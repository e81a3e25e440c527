// An inner loop that runs zero times, for all outer iterations or only for some, must load nothing and leave its starting value.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void columns(uint32_t *restrict out, const uint32_t *matrix, const uint32_t *weight, int rows, int n);
void ragged(float *restrict out, const float *value, const int32_t *start, int n);
void triangle(uint32_t *restrict out, const uint32_t *in, int lags, int n);

#if defined(DRIVER)
void drive(int n) {
  columns(INTS(uint32_t, n), 0, 0, 0, n);
  columns(INTS(uint32_t, n), 0, 0, -3, n);
  uint32_t *matrix = INTS(uint32_t, 3 * n), *weight = INTS(uint32_t, 3);
  columns(INTS(uint32_t, n), matrix, weight, 3, n);
  int32_t *start = INTS(int32_t, n + 1);
  start[0] = 0;
  for (int i = 0; i < n; i++) start[i + 1] = start[i] + (below(2) ? 0 : below(10));
  float *value = f32s(start[n]);
  ragged(f32s(n), value, start, n);
  uint32_t *in = INTS(uint32_t, n);
  triangle(INTS(uint32_t, n < 19 ? n : 19), in, 19, n);
}
#else
void columns(uint32_t *restrict out, const uint32_t *matrix, const uint32_t *weight, int rows, int n) {
  for (int x = 0; x < n; x++) {
    uint32_t sum = x;
    for (int y = 0; y < rows; y++) sum += matrix[y * n + x] * weight[y];
    out[x] = sum;
  }
}
void ragged(float *restrict out, const float *value, const int32_t *start, int n) {
  for (int row = 0; row < n; row++) {
    float sum = -0.0f;
    for (int k = start[row]; k < start[row + 1]; k++) sum += value[k];
    out[row] = sum;
  }
}
void triangle(uint32_t *restrict out, const uint32_t *in, int lags, int n) {
  for (int lag = 0; lag < lags; lag++)
    for (int i = lag; i < n; i++) out[lag] += in[i] * in[i - lag];
}
#endif
