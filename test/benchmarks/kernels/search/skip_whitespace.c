// Reads a number of symbols, skipping the white space before each, as in the tokenizers of parsers.
#include "kernel.h"

const char *kernel(char *symbols, const char *p, unsigned count);

#if defined(DRIVER)
void drive(int n) {
  // Before each symbol come 0 to 4 blanks, mostly none; each scan starts where the last one ended.
  uint8_t *blanks = bytes(n);
  int size = n;
  for (int i = 0; i < n; i++) size += blanks[i] = below(4) ? 0 : below(4) ? 1 : 2 + below(3);
  char *text = bytes(size), *symbols = bytes(n), *p = text;
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < blanks[i]; k++) *p++ = k == 0 && blanks[i] > 1 ? "\n\r\t"[below(3)] : ' ';
    *p++ = '!' + below(94);
  }
  const char *end;
  read_only(text);
  TIMED(end = kernel(symbols, text, n));
  KEEP(end - text);
}
#else
const char *kernel(char *symbols, const char *p, unsigned count) {
  while (count--) {
    while (*p == ' ' || *p == '\t' || *p == '\n' || *p == '\r') p++;
    *symbols++ = *p++;
  }
  return p;
}
#endif
