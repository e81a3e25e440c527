// Gathering fields into one structure load or store must not move any of them across a store or load of the same field.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void reload(uint32_t *restrict p, const uint32_t *in, int n);
void from_previous_structure(uint32_t *a, int n);
void into_next_structure(uint16_t *restrict out, const uint16_t *in, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *p = INTS(uint32_t, 3 * n), *in = INTS(uint32_t, n);
  reload(p, in, n);
  from_previous_structure(INTS(uint32_t, 2 * n + 2), n);
  uint16_t *out = INTS(uint16_t, 2 * n + 1), *halves = INTS(uint16_t, n);
  into_next_structure(out, halves, n);
}
#else
void reload(uint32_t *restrict p, const uint32_t *in, int n) {
  for (int i = 0; i < n; i++, p += 3) {
    uint32_t first = p[0];
    p[1] = in[i];
    p[first & 1] += 5;
    p[2] = p[1] + p[0];
  }
}
void from_previous_structure(uint32_t *a, int n) {
  for (int i = 1; i <= n; i++) {
    a[2 * i] += a[2 * i - 1];
    a[2 * i + 1] *= 3;
  }
}
void into_next_structure(uint16_t *restrict out, const uint16_t *in, int n) {
  for (int i = 0; i < n; i++) {
    out[2 * i] = in[i];
    out[2 * i + 1] = in[i] + 1;
    out[2 * i + 2] = in[i] + 2;
  }
}
#endif
