// A narrow counter may run 256 or 65536 times, a trip count that does not fit its own type.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void count_down_8(uint32_t *restrict out, uint8_t count);
void count_down_16(uint8_t *restrict out, uint16_t count);
uint32_t until_equal(uint32_t *restrict out, uint8_t i, uint8_t end);

#if defined(DRIVER)
void drive(int n) {
  count_down_8(INTS(uint32_t, n % 256 ? n % 256 : 256), n);
  count_down_16(bytes(n ? n : 65536), n);
  uint8_t first = 255 - below(n % 256 + 1);
  KEEP(until_equal(INTS(uint32_t, n % 256), first, first + n));
}
#else
void count_down_8(uint32_t *restrict out, uint8_t count) {
  do *out++ += count;
  while (--count);
}
void count_down_16(uint8_t *restrict out, uint16_t count) {
  do *out++ += 1;
  while (--count);
}
uint32_t until_equal(uint32_t *restrict out, uint8_t i, uint8_t end) {
  uint32_t sum = 0;
  for (; i != end; i++) sum += *out++ ^= i;
  return sum;
}
#endif
