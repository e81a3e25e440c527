// Hashes a batch of 64-bit keys before a database probes its join table.
#include "kernel.h"

void kernel(uint64_t *hashes, const uint64_t *keys, size_t n, uint64_t seed);

#if defined(DRIVER)
void drive(int n) {
  uint64_t *hashes = INTS(uint64_t, n), *keys = INTS(uint64_t, n);
  TIMED(kernel(hashes, keys, n, 0x1234567));
  if (n > 1) kernel(keys + 1, keys, n - 1, 5);
}
#else
void kernel(uint64_t *hashes, const uint64_t *keys, size_t n, uint64_t seed) {
  for (size_t i = 0; i < n; i++) {
    uint64_t h = (keys[i] ^ seed) * 0x9e3779b97f4a7c15u;
    hashes[i] = h ^ (h >> 32);
  }
}
#endif
