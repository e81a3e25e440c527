// Expands one-byte codes through a table, as for a dictionary-coded column or a palette image.
#include "kernel.h"

void kernel(uint32_t *restrict out, const uint8_t *restrict codes, const uint32_t *restrict dictionary, size_t n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *out = INTS(uint32_t, n), *dictionary = INTS(uint32_t, 100);
  uint8_t *codes = bytes(n);
  for (int i = 0; i < n; i++) codes[i] = below(100);
  TIMED(kernel(out, codes, dictionary, n));
}
#else
void kernel(uint32_t *restrict out, const uint8_t *restrict codes, const uint32_t *restrict dictionary, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = dictionary[codes[i]];
}
#endif
