#pragma once
#include "kernel.h"

#if defined(DRIVER)
// `length` small letters and a zero, which is the last byte of the buffer.
static char *text(int length) {
  char *letters = bytes(length + 1);
  for (int i = 0; i < length; i++) letters[i] = 'a' + below(26);
  letters[length] = 0;
  return letters;
}

// The same, with `mark` at a random place.
static char *text_with(int length, char mark) {
  char *letters = text(length);
  if (length > 0) letters[below(length)] = mark;
  return letters;
}
#endif
