// The scalar loop is both the remainder and the fallback of a failed overlap check: every distance must give the scalar result.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void kernel(uint8_t *out, const uint8_t *in, int n);

#if defined(DRIVER)
#include <string.h>
enum { REACH = 1025 };
static void at(uint8_t *work, const uint8_t *fresh, int distance, int n) {
  memcpy(work, fresh, n + 2 * REACH);
  kernel(work + REACH + distance, work + REACH, n);
  keep_bytes(work + REACH + distance, n);
}
void drive(int n) {
  uint8_t *work = bytes(n + 2 * REACH), *fresh = bytes(n + 2 * REACH);
  for (int distance = -40; distance <= 40; distance++) at(work, fresh, distance, n);
  for (int width = 64; width < REACH; width *= 2)
    for (int distance = width - 1; distance <= width + 1; distance++) at(work, fresh, distance, n);
  if (n && n <= REACH) at(work, fresh, n - 1, n), at(work, fresh, 1 - n, n);
}
#else
void kernel(uint8_t *out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] * 3 + 1;
}
#endif
