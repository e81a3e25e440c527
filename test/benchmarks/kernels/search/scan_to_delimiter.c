// Advances to the next comma, quote or line end, as in CSV readers.
#include "kernel.h"

const char *kernel(const char *p, const char *end);

#if defined(DRIVER)
void drive(int n) {
  // The field has n characters; one in eight runs to the end of the input.
  int skew = below(16), rest = below(8) ? 1 + below(32) : 0;
  char *field = INTS(char, skew + n + rest) + skew;
  for (int i = 0; i < n; i++) field[i] = below(7) ? '-' + below(78) : ' ';
  if (rest) field[n] = ",,,,,\n\r\""[below(8)];
  const char *stop;
  read_only(field);
  TIMED(stop = kernel(field, field + n + rest));
  KEEP(stop - field);
}
#else
const char *kernel(const char *p, const char *end) {
  while (p < end && *p != ',' && *p != '"' && *p != '\n' && *p != '\r') p++;
  return p;
}
#endif
