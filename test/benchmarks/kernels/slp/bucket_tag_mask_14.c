// Builds the bitmask of the fourteen slots of a hash bucket whose tag equals the probe's.
// sizes: fixed
#include "kernel.h"

struct bucket { uint8_t tags[14]; uint16_t overflow; };
unsigned kernel(const struct bucket *b, uint8_t tag);

#if defined(DRIVER)
void drive(int n) {
  struct bucket *b = INTS(struct bucket, 1);
  uint8_t tag = below(4) ? b->tags[below(14)] : below(256);
  unsigned mask;
  read_only(b);
  TIMED(mask = kernel(b, tag));
  KEEP(mask);
}
#else
unsigned kernel(const struct bucket *b, uint8_t tag) {
  unsigned mask = 0;
  for (int slot = 0; slot < 14; slot++) mask |= (unsigned)(b->tags[slot] == tag) << slot;
  return mask;
}
#endif
