// Probes an open-addressing hash table until the key or an empty slot turns up, nearly always at once.
#include "kernel.h"

ptrdiff_t kernel(const uint64_t *keys, size_t slots, size_t home, uint64_t key);

#if defined(DRIVER)
void drive(int n) {
  // Seven probes in eight end at the home slot, the others 1 to 4 slots on; one key in sixteen is absent.
  size_t slots = n + 1, home = below(slots), stop = home + (below(8) ? 0 : 1 + below(4));
  uint64_t *keys = INTS(uint64_t, slots), key = 2 + 2 * (uint64_t)below(1u << 31);
  for (size_t i = 0; i < slots; i++) keys[i] = (i >= home && i < stop) || !below(4) ? keys[i] | 1 : 0;
  if (stop < slots) keys[stop] = below(16) ? key : 0;
  ptrdiff_t at;
  read_only(keys);
  TIMED(at = kernel(keys, slots, home, key));
  KEEP(at);
}
#else
ptrdiff_t kernel(const uint64_t *keys, size_t slots, size_t home, uint64_t key) {
  for (size_t i = home; i < slots; i++) {
    if (keys[i] == key) return i;
    if (keys[i] == 0) return -1;
  }
  return -2;
}
#endif
