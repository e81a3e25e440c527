// A signed sum that never overflows in source order may overflow once regrouped, so the new order must wrap and stay narrow.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

int64_t widened(const int32_t *a, const int32_t *b);
int compared(const int32_t *a, const int32_t *b);
int known_signs(const uint32_t *a, const uint32_t *b);

#if defined(DRIVER)
void drive(int n) {
  int32_t *up = INTS(int32_t, 8), *down = INTS(int32_t, 8), *near = INTS(int32_t, 8);
  uint32_t *a = INTS(uint32_t, 4), *b = INTS(uint32_t, 4);
  // Eight terms near 2^28 total about 2^31; eight near 2^30 wrap twice.
  int32_t level = n & 1 ? 1 << 28 : 1 << 30;
  for (int i = 0; i < 8; i++) {
    up[i] = level + (int)below(200) - 100;
    near[i] = level + (int)below(200) - 100;
    down[i] = -near[i];
  }
  for (int i = 0; i < 4; i++) a[i] |= 0xc0000000, b[i] |= 0xc0000000;
  KEEP(widened(up, down));
  KEEP(compared(up, near));
  KEEP(known_signs(a, b));
}
#else
int64_t widened(const int32_t *a, const int32_t *b) {
  return a[0] + b[0] + a[1] + b[1] + a[2] + b[2] + a[3] + b[3] + a[4] + b[4] + a[5] + b[5] + a[6] + b[6] + a[7] + b[7];
}
int compared(const int32_t *a, const int32_t *b) {
  return a[0] - b[0] + a[1] - b[1] + a[2] - b[2] + a[3] - b[3] + a[4] - b[4] + a[5] - b[5] + a[6] - b[6] + a[7] - b[7] > 0;
}
int known_signs(const uint32_t *a, const uint32_t *b) {
  int sum = 0;
  for (int i = 0; i < 4; i++) sum += a[i] >> 2, sum -= (int)(b[i] >> 2);
  return sum < 0 ? sum / 4 : sum;
}
#endif
