// A structure load must not read the unused fields that lie after the last used element or before the first.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void every_second(uint16_t *restrict out, const uint16_t *in, int n);
uint32_t two_of_three(const uint32_t *in, int n);
void three_of_four(uint8_t *restrict out, const uint8_t *in, int n);
void every_fourth_downward(uint8_t *restrict out, const uint8_t *in, int n);
void first_of_three(uint8_t *restrict out, const uint8_t *in, int n);

#if defined(DRIVER)
static int span(int n, int stride, int used) { return n ? (n - 1) * stride + used : 0; }
void drive(int n) {
  uint16_t *halves = INTS(uint16_t, n);
  uint8_t *a = bytes(n), *b = bytes(n), *c = bytes(n);
  every_second(halves, INTS(uint16_t, span(n, 2, 1)), n);
  KEEP(two_of_three(INTS(uint32_t, span(n, 3, 2)), n));
  three_of_four(a, bytes(span(n, 4, 3)), n);
  every_fourth_downward(b, bytes(span(n, 4, 1)), n);
  first_of_three(c, bytes(span(n, 3, 1)), n);
}
#else
void every_second(uint16_t *restrict out, const uint16_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[2 * i];
}
uint32_t two_of_three(const uint32_t *in, int n) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++) sum += in[3 * i] ^ in[3 * i + 1];
  return sum;
}
void three_of_four(uint8_t *restrict out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = (in[4 * i] + 2 * in[4 * i + 1] + in[4 * i + 2]) >> 2;
}
void every_fourth_downward(uint8_t *restrict out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[4 * (n - 1 - i)];
}
void first_of_three(uint8_t *restrict out, const uint8_t *in, int n) {
  for (int i = 1; i <= n; i++) out[i - 1] = in[3 * i - 3];
}
#endif
