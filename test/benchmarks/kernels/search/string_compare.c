// Orders two zero-terminated strings, as in symbol tables and code built without a C library.
#include "kernel.h"

int kernel(const unsigned char *a, const unsigned char *b);

#if defined(DRIVER)
void drive(int n) {
  // The strings agree on n characters; then half of the pairs end together and the others differ.
  int skew_a = below(16), skew_b = below(16), order;
  unsigned char *a = INTS(unsigned char, skew_a + n + 1) + skew_a, *b = INTS(unsigned char, skew_b + n + 2) + skew_b;
  for (int i = 0; i < n; i++) a[i] = b[i] = ' ' + below(95);
  a[n] = b[n + 1] = 0;
  b[n] = below(2) ? 0 : 1 + below(255);
  if (below(2)) {
    unsigned char *other = a;
    a = b, b = other;
  }
  read_only(a), read_only(b);
  TIMED(order = kernel(a, b));
  KEEP(order);
}
#else
int kernel(const unsigned char *a, const unsigned char *b) {
  while (*a && *a == *b) a++, b++;
  return *a - *b;
}
#endif
