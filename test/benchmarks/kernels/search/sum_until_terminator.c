// Adds up segment lengths until a negative end marker, as in descriptor and extent lists.
#include "kernel.h"

int64_t kernel(const int32_t *lengths, unsigned slots);

#if defined(DRIVER)
void drive(int n) {
  // The buffer ends at the marker although the bound lies further on; one list in eight fills all its slots.
  int32_t *lengths = INTS(int32_t, n + 1);
  for (int i = 0; i < n; i++) lengths[i] = below(1u << 31) >> below(24);
  lengths[n] = -1;
  unsigned slots = below(8) ? n + 1 + below(32) : n;
  int64_t total;
  read_only(lengths);
  TIMED(total = kernel(lengths, slots));
  KEEP(total);
}
#else
int64_t kernel(const int32_t *lengths, unsigned slots) {
  int64_t total = 0;
  for (unsigned i = 0; i < slots; i++) {
    if (lengths[i] < 0) break;
    total += lengths[i];
  }
  return total;
}
#endif
