// A _Bool must be stored as one byte holding 0 or 1, and adding to one is an or, not a sum or an xor.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void less(_Bool *restrict out, const int32_t *a, const int32_t *b, int n);
void from_words(_Bool *restrict out, const int32_t *a, int n);
int combine(const _Bool *a, const _Bool *b, int n);

#if defined(DRIVER)
void drive(int n) {
  int32_t *a = INTS(int32_t, n), *b = INTS(int32_t, n);
  _Bool *first = bytes(n), *second = bytes(n), *ones = bytes(n);
  for (int i = 0; i < n; i++) a[i] = below(3) << 8 * below(4), ones[i] = 1;
  less(first, a, b, n);
  from_words(second, a, n);
  KEEP(combine(first, second, n));
  KEEP(combine(ones, ones, n));
}
#else
void less(_Bool *restrict out, const int32_t *a, const int32_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] < b[i];
}
void from_words(_Bool *restrict out, const int32_t *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i];
}
int combine(const _Bool *a, const _Bool *b, int n) {
  _Bool any = 0, parity = 0, all = 1;
  for (int i = 0; i < n; i++) any += a[i], parity ^= !b[i], all &= b[i];
  return any | parity << 1 | all << 2;
}
#endif
