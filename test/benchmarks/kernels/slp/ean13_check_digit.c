// Computes the check digit of a 13-digit barcode from its first twelve characters, weighted 1 and 3 in turn.
// sizes: fixed
#include "kernel.h"

int kernel(const char *digits);

#if defined(DRIVER)
void drive(int n) {
  char *digits = bytes(12);
  int check;
  for (int i = 0; i < 12; i++) digits[i] = '0' + below(10);
  read_only(digits);
  TIMED(check = kernel(digits));
  KEEP(check);
}
#else
int kernel(const char *digits) {
  int sum = 0;
  for (int i = 0; i < 12; i++) sum += (digits[i] - '0') * (i % 2 ? 3 : 1);
  return (10 - sum % 10) % 10;
}
#endif
