// Where two stores of a loop reach the same element, the one from the later iteration must win.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void any_offset(uint32_t *a, int offset, uint32_t x, uint32_t y, int n);
void offset_three(uint16_t *a, uint16_t x, uint16_t y, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n + 140);
  for (int offset = -70; offset <= 70; offset++) {
    any_offset(a + 70, offset, 2 * offset, 2 * offset + 1, n);
    keep_bytes(a, (n + 140) * sizeof *a);
  }
  offset_three(INTS(uint16_t, n + 3), 1, 2, n);
}
#else
void any_offset(uint32_t *a, int offset, uint32_t x, uint32_t y, int n) {
  for (int i = 0; i < n; i++) {
    a[i] = x;
    a[i + offset] = y;
  }
}
void offset_three(uint16_t *a, uint16_t x, uint16_t y, int n) {
  for (int i = 0; i < n; i++) {
    a[i] = x;
    a[i + 3] = y;
  }
}
#endif
