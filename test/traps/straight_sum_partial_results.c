// Partial sums and single terms that are also used elsewhere must keep their values when the whole sum is regrouped.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t stored(uint32_t *restrict parts, const uint32_t *a, const uint32_t *b);
uint32_t reused(const uint32_t *a);
uint32_t as_an_index(const uint8_t *a);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, 8), *b = INTS(uint32_t, 8);
  KEEP(stored(INTS(uint32_t, 3), a, b));
  KEEP(reused(a));
  KEEP(as_an_index(bytes(8)));
}
#else
uint32_t stored(uint32_t *restrict parts, const uint32_t *a, const uint32_t *b) {
  uint32_t three = a[0] + b[5] + a[2];
  uint32_t nine = three + b[0] + a[1] + b[1] + a[3] + b[2] + a[7];
  parts[0] = three, parts[1] = nine, parts[2] = b[6];
  return nine + b[3] + a[4] + b[4] + a[5] + a[6] + b[6] + b[7];
}
uint32_t reused(const uint32_t *a) {
  uint32_t head = a[0] + a[1] + a[2] + a[3] + a[4];
  uint32_t all = head + a[5] + a[6] + a[7];
  return all + head + (all > head ? head : a[7]);
}
uint32_t as_an_index(const uint8_t *a) {
  uint32_t head = a[0] + a[1] + a[2];
  return head + a[3] + a[4] + a[5] + a[6] + a[7] + a[head & 7];
}
#endif
