// A skipped store must not write, not even the old value: the memory may be read-only or may not exist.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void replace(uint8_t *text, uint8_t from, uint8_t to, int n);
void either(uint32_t *restrict yes, uint32_t *restrict no, const uint8_t *choice, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *clean = bytes(n), *dirty = bytes(n), *choice = bytes(n);
  for (int i = 0; i < n; i++) clean[i] |= 1, dirty[i] &= 3, choice[i] = i < n / 2 && below(2);
  read_only(clean);
  replace(clean, 2, 9, n);
  replace(dirty, 0, 9, n);
  uint32_t *half = INTS(uint32_t, n / 2), *whole = INTS(uint32_t, n), *locked = INTS(uint32_t, n);
  either(half, whole, choice, n);
  read_only(locked);
  either(INTS(uint32_t, n), locked, clean, n);
}
#else
void replace(uint8_t *text, uint8_t from, uint8_t to, int n) {
  for (int i = 0; i < n; i++)
    if (text[i] == from) text[i] = to;
}
void either(uint32_t *restrict yes, uint32_t *restrict no, const uint8_t *choice, int n) {
  for (int i = 0; i < n; i++) {
    if (choice[i]) yes[i] = i;
    else no[i] = i;
  }
}
#endif
