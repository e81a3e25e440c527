// An inclusive bound must run its last element and then stop, also when that bound is the largest value of its type.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void up_to(uint16_t *restrict out, int first, int last);
void through_int(uint16_t *restrict out, int i, int last);
void through_u64(uint16_t *restrict out, uint64_t i, uint64_t last);

#if defined(DRIVER)
void drive(int n) {
  up_to(INTS(uint16_t, n), 0, n - 1);
  up_to(INTS(uint16_t, n), INT32_MAX - n, INT32_MAX - 1);
  through_int(INTS(uint16_t, n + 1), INT32_MAX - n, INT32_MAX);
  through_u64(INTS(uint16_t, n + 1), UINT64_MAX - n, UINT64_MAX);
}
#else
void up_to(uint16_t *restrict out, int first, int last) {
  for (int i = first; i <= last; i++) *out++ ^= i;
}
void through_int(uint16_t *restrict out, int i, int last) {
  for (;; i++) {
    *out++ ^= i;
    if (i == last) break;
  }
}
void through_u64(uint16_t *restrict out, uint64_t i, uint64_t last) {
  do *out++ ^= i;
  while (i++ < last);
}
#endif
