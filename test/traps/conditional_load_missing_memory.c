// A skipped load must not happen: its array may be null or short, and a row has nothing before or after its ends.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void optional(uint32_t *restrict out, const uint32_t *extra, const uint8_t *present, int n);
void zero_padded(uint8_t *restrict out, const uint8_t *in, int length, int n);
void neighbours(uint16_t *restrict out, const uint16_t *in, int n);
void odd_only(uint32_t *restrict out, const uint32_t *in, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *never = bytes(n), *early = bytes(n), *padded = bytes(n);
  uint32_t *out = INTS(uint32_t, n);
  for (int i = 0; i < n; i++) never[i] = 0, early[i] = i < n / 2 && below(4);
  optional(out, 0, never, n);
  optional(out, INTS(uint32_t, n / 2), early, n);
  zero_padded(padded, bytes(n / 3), n / 3, n);
  uint16_t *sums = INTS(uint16_t, n), *row = INTS(uint16_t, n);
  neighbours(sums, row, n);
  uint32_t *odd = INTS(uint32_t, n), *source = INTS(uint32_t, n < 2 ? 0 : (n & ~1) - 1);
  odd_only(odd, source, n);
}
#else
void optional(uint32_t *restrict out, const uint32_t *extra, const uint8_t *present, int n) {
  for (int i = 0; i < n; i++) out[i] += present[i] ? extra[i] : 1;
}
void zero_padded(uint8_t *restrict out, const uint8_t *in, int length, int n) {
  for (int i = 0; i < n; i++) out[i] = i < length ? in[i] : 0;
}
void neighbours(uint16_t *restrict out, const uint16_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = (i > 0 ? in[i - 1] : 7) + (i + 1 < n ? in[i + 1] : 9);
}
void odd_only(uint32_t *restrict out, const uint32_t *in, int n) {
  for (int i = 0; i < n; i++)
    if (i & 1) out[i] = in[i ^ 1];
}
#endif
