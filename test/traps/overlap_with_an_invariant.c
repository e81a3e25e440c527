// A factor, a bound or an accumulator held in memory must be reloaded when the loop's own accesses reach it.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void scale(uint32_t *out, const uint32_t *factor, int n);
int fill(int *out, const int *count, int value);
void accumulate(uint32_t *total, const uint32_t *in, int n);

#if defined(DRIVER)
void drive(int n) {
  if (!n) return;
  int places[] = {0, n / 2, n - 1, below(n)};
  for (int k = 0; k < 4; k++) {
    uint32_t *a = INTS(uint32_t, n), *b = INTS(uint32_t, n);
    int *c = INTS(int, n), at = places[k];
    scale(a, a + at, n);
    accumulate(b + at, b, n);
    c[at] = n;
    KEEP(fill(c, c + at, at + (n - at) / 4));
  }
}
#else
void scale(uint32_t *out, const uint32_t *factor, int n) {
  for (int i = 0; i < n; i++) out[i] = out[i] * *factor + 1;
}
int fill(int *out, const int *count, int value) {
  int i = 0;
  for (; i < *count; i++) out[i] = value;
  return i;
}
void accumulate(uint32_t *total, const uint32_t *in, int n) {
  for (int i = 0; i < n; i++) *total += in[i];
}
#endif
