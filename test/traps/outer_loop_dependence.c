// Outer iterations must not run side by side when one reads what an earlier one wrote, or when rows overlap.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void diagonal(uint32_t *a, int rows, int columns);
void filter(uint32_t *out, const uint32_t *in, const uint32_t *restrict taps, int count, int n);
void by_columns(uint32_t *restrict a, int pitch, int rows, int columns);
float one_total(const float *a, int rows, int columns);

#if defined(DRIVER)
void drive(int n) {
  diagonal(INTS(uint32_t, 4 * n), 4, n);
  uint32_t *taps = INTS(uint32_t, 5);
  for (int ahead = 0; ahead <= 7; ahead++) {
    uint32_t *signal = INTS(uint32_t, n + 7);
    filter(signal + ahead, signal, taps, 5, n);
  }
  for (int pitch = 0; pitch <= 3; pitch++) by_columns(INTS(uint32_t, 2 * pitch + n), pitch, 3, n);
  KEEP(one_total(f32s(3 * n), 3, n));
}
#else
void diagonal(uint32_t *a, int rows, int columns) {
  for (int x = 1; x < columns; x++)
    for (int y = 0; y + 1 < rows; y++) a[y * columns + x] += a[(y + 1) * columns + x - 1];
}
void filter(uint32_t *out, const uint32_t *in, const uint32_t *restrict taps, int count, int n) {
  for (int i = 0; i < n; i++) {
    uint32_t sum = 0;
    for (int k = 0; k < count; k++) sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}
void by_columns(uint32_t *restrict a, int pitch, int rows, int columns) {
  for (int x = 0; x < columns; x++)
    for (int y = 0; y < rows; y++) a[y * pitch + x] = a[y * pitch + x] * 3 + y;
}
float one_total(const float *a, int rows, int columns) {
  float sum = 0;
  for (int x = 0; x < columns; x++)
    for (int y = 0; y < rows; y++) sum += a[y * columns + x];
  return sum;
}
#endif
