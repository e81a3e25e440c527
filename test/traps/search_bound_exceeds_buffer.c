// A search must not fault on what lies beyond its match, however far the stated bound reaches, going up or down.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

size_t find_byte(const uint8_t *a, uint8_t wanted, size_t bound);
int find_negative(const int64_t *a, int bound);
size_t find_downward(const uint16_t *end, size_t bound);
int find_key(const uint32_t *pairs, int bound);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *text = bytes(n + 1);
  int64_t *longs = INTS(int64_t, n + 1);
  uint16_t *halves = INTS(uint16_t, n + 1);
  uint32_t *pairs = INTS(uint32_t, 2 * n + 1);
  for (int i = 0; i < n; i++) text[i] |= 1, longs[i] &= INT64_MAX, halves[i + 1] |= 1, pairs[2 * i] |= 1;
  text[n] = 0, longs[n] = -1, halves[0] = 0, pairs[2 * n] = 0;
  size_t bounds[] = {n / 2, n, n + 1, n + 2, n + 500, INT32_MAX, SIZE_MAX};
  for (int k = 0; k < 7; k++) {
    int bound = bounds[k] > INT32_MAX ? INT32_MAX : bounds[k];
    KEEP(find_byte(text, 0, bounds[k]));
    KEEP(find_negative(longs, bound));
    KEEP(find_downward(halves + n + 1, bounds[k]));
    KEEP(find_key(pairs, bound));
  }
  KEEP(find_byte(0, 0, 0));
}
#else
size_t find_byte(const uint8_t *a, uint8_t wanted, size_t bound) {
  size_t i = 0;
  while (i < bound && a[i] != wanted) i++;
  return i;
}
int find_negative(const int64_t *a, int bound) {
  for (int i = 0; i < bound; i++)
    if (a[i] < 0) return i;
  return -1;
}
size_t find_downward(const uint16_t *end, size_t bound) {
  size_t i = 0;
  while (i < bound && *--end) i++;
  return i;
}
int find_key(const uint32_t *pairs, int bound) {
  for (int i = 0; i < bound; i++)
    if (!pairs[2 * i]) return i;
  return -1;
}
#endif
