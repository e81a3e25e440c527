// A scan must carry across steps from the last active lane, read each input before overwriting it, and keep float order.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t exclusive(uint32_t *out, const uint32_t *in, uint32_t sum, int n);
void differences(uint16_t *out, const uint16_t *in, int n);
int8_t running_maximum(int8_t *a, int n);
void per_channel(uint8_t *a, int n);
void floats(float *a, int n);

#if defined(DRIVER)
void drive(int n) {
  for (int ahead = -1; ahead <= 2; ahead++) {
    uint32_t *words = INTS(uint32_t, n + 3);
    uint16_t *halves = INTS(uint16_t, n + 3);
    KEEP(exclusive(words + 1 + ahead, words + 1, 17, n));
    differences(halves + 1 + ahead, halves + 1, n);
  }
  int8_t *negative = bytes(n);
  for (int i = 0; i < n; i++) negative[i] = -128 + below(1 + i * 100 / n);
  KEEP(running_maximum(negative, n));
  per_channel(bytes(n), n);
  floats(f32s(n), n);
}
#else
uint32_t exclusive(uint32_t *out, const uint32_t *in, uint32_t sum, int n) {
  for (int i = 0; i < n; i++) {
    uint32_t term = in[i];
    out[i] = sum;
    sum += term;
  }
  return sum;
}
void differences(uint16_t *out, const uint16_t *in, int n) {
  for (int i = 1; i < n; i++) out[i] = in[i] - in[i - 1];
}
int8_t running_maximum(int8_t *a, int n) {
  int8_t high = INT8_MIN;
  for (int i = 0; i < n; i++) a[i] = high = a[i] > high ? a[i] : high;
  return high;
}
void per_channel(uint8_t *a, int n) {
  for (int i = 3; i < n; i++) a[i] += a[i - 3];
}
void floats(float *a, int n) {
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
}
#endif
