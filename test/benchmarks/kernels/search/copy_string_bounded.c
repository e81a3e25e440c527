// Copies a string and its terminator into a buffer of limited size, as in kernels and firmware.
#include "kernel.h"

size_t kernel(char *to, const char *from, size_t capacity);

#if defined(DRIVER)
void drive(int n) {
  // One copy in eight is cut short. Some sizes move a string down within its own buffer.
  int skew = 1 + below(16);
  size_t capacity = below(8) ? n + 1 + below(32) : n, copied;
  char *from = INTS(char, skew + n + 1) + skew, *to = bytes(capacity);
  for (int i = 0; i < n; i++) from[i] = ' ' + below(95);
  from[n] = 0;
  if (n > 64 && n < 100) to = from - skew;
  else if (n > 100 && n < 200) to = from + skew, capacity = n - skew;
  else read_only(from);
  TIMED(copied = kernel(to, from, capacity));
  KEEP(copied);
}
#else
size_t kernel(char *to, const char *from, size_t capacity) {
  size_t i;
  for (i = 0; i < capacity; i++) {
    char c = from[i];
    to[i] = c;
    if (c == '\0') break;
  }
  return i;
}
#endif
