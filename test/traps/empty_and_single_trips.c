// A negative or inverted range must touch nothing, while a do-while must run once whatever its bound.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t counted(uint32_t *out, const uint32_t *in, const uint32_t *bias, int first, int end);
void between(uint16_t *p, uint16_t *end);
int at_least_once(uint32_t *restrict out, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *out = INTS(uint32_t, n), *in = INTS(uint32_t, n), *bias = INTS(uint32_t, 1);
  KEEP(counted(out, in, bias, 0, n));
  KEEP(counted(0, 0, 0, 0, -n));
  KEEP(counted(0, 0, 0, n, 0));
  KEEP(counted(0, 0, 0, n + 1, INT32_MIN));
  uint16_t *p = INTS(uint16_t, n);
  between(p, p + n);
  between(p + n, p);
  KEEP(at_least_once(INTS(uint32_t, 1), -n));
  KEEP(at_least_once(INTS(uint32_t, n + 1), n + 1));
}
#else
uint32_t counted(uint32_t *out, const uint32_t *in, const uint32_t *bias, int first, int end) {
  uint32_t sum = 5;
  for (int i = first; i < end; i++) sum += out[i] = in[i] + *bias;
  return sum;
}
void between(uint16_t *p, uint16_t *end) {
  for (; p < end; p++) *p += 1;
}
int at_least_once(uint32_t *restrict out, int n) {
  int i = 0;
  do out[i] += 1;
  while (++i < n);
  return i;
}
#endif
