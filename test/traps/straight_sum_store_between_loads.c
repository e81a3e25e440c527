// The loads of a straight-line sum must not be grouped across a store that may change one of them.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t one_store(const uint32_t *a, uint32_t *mark);
uint32_t same_places_twice(const uint32_t *a, uint8_t *flag);
uint32_t copy_and_sum(uint32_t *out, const uint32_t *a);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, 16), *b = INTS(uint32_t, 4), *c = INTS(uint32_t, 24);
  KEEP(one_store(a, a + n % 16));
  KEEP(same_places_twice(b, (uint8_t *)b + n % 16));
  KEEP(copy_and_sum(c + n % 17, c + 8));
}
#else
uint32_t one_store(const uint32_t *a, uint32_t *mark) {
  uint32_t sum = a[0] + a[1] + a[2] + a[3] + a[4];
  *mark = 12345;
  return sum + a[5] + a[6] + a[7] + a[8] + a[9] + a[10] + a[11] + a[12] + a[13] + a[14] + a[15];
}
uint32_t same_places_twice(const uint32_t *a, uint8_t *flag) {
  uint32_t sum = a[0] + a[1] + a[2] + a[3];
  *flag += 1;
  return sum + a[0] + a[1] + a[2] + a[3];
}
uint32_t copy_and_sum(uint32_t *out, const uint32_t *a) {
  uint32_t sum = 0;
  for (int i = 0; i < 8; i++) sum += out[i] = a[i] + 1;
  return sum;
}
#endif
