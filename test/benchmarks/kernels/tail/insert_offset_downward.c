// Opens a slot in a table of record offsets from the top down, adding the new length, as in a slotted database page.
#include "kernel.h"

void kernel(uint16_t *offsets, int count, uint16_t length);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *offsets = INTS(uint16_t, n + 1);
  TIMED(kernel(offsets, n, 24));
}
#else
void kernel(uint16_t *offsets, int count, uint16_t length) {
  for (int i = count; i > 0; i--) offsets[i] = offsets[i - 1] + length;
}
#endif
