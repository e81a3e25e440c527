// Lower-cases a string held in a struct; every char store may change the pointer and the length, so both are read again.
#include "kernel.h"

struct string { char *text; size_t length; };
void kernel(struct string *s);

#if defined(DRIVER)
void drive(int n) {
  char *text = bytes(n);
  for (int i = 0; i < n; i++) text[i] = below(7) ? (below(6) ? 'a' : 'A') + below(26) : " -.1"[below(4)];
  struct string *s = bytes(sizeof *s + (n == 66 ? 128 : 0));
  *s = (struct string){n == 66 ? (char *)&s->length : text, n};  // a text that covers its own length
  TIMED(kernel(s));
  s->text = 0;
}
#else
void kernel(struct string *s) {
  for (size_t i = 0; i < s->length; i++) {
    char c = s->text[i];
    s->text[i] = c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }
}
#endif
