// The entry point, and the library functions that LLVM turns loops into.
#include "../system.h"
#include <stddef.h>

int main(void);
void _start(void) { system_call(SYS_EXIT, main(), 0, 0, 0); }

void *memmove(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) {
    size_t at = to < from ? i : size - 1 - i;
    ((char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}
void *memcpy(void *to, const void *from, size_t size) __attribute__((alias("memmove")));

int memcmp(const void *left, const void *right, size_t size) {
  for (const unsigned char *a = left, *b = right; size--; a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}
int bcmp(const void *left, const void *right, size_t size) __attribute__((alias("memcmp")));

#define LENGTH(name, type)          \
  size_t name(const type *text) {   \
    size_t length = 0;              \
    while (text[length]) length++;  \
    return length;                  \
  }
LENGTH(strlen, char)
LENGTH(wcslen, wchar_t)
