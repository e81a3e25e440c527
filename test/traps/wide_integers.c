// 128-bit integers must carry between their halves, and a 64-bit product must keep its high half.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

typedef unsigned __int128 u128;

void add(u128 *restrict a, const u128 *b, int n);
__int128 total(const int64_t *a, int n);
void high_halves(uint64_t *restrict out, const int64_t *a, uint64_t factor, int n);

#if defined(DRIVER)
void drive(int n) {
  u128 *a = INTS(u128, n), *b = INTS(u128, n);
  int64_t *longs = INTS(int64_t, n);
  add(a, b, n);
  KEEP(total(longs, n));
  high_halves(INTS(uint64_t, n), longs, 0x9e3779b97f4a7c15, n);
}
#else
void add(u128 *restrict a, const u128 *b, int n) {
  for (int i = 0; i < n; i++) a[i] += b[i];
}
__int128 total(const int64_t *a, int n) {
  __int128 sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}
void high_halves(uint64_t *restrict out, const int64_t *a, uint64_t factor, int n) {
  for (int i = 0; i < n; i++) out[i] = (u128)a[i] * factor >> 64;
}
#endif
