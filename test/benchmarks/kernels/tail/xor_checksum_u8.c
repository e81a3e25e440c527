// Takes the exclusive or of the bytes of a message, the check byte of many serial protocols.
#include "kernel.h"

uint8_t kernel(const uint8_t *data, uint32_t length);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *data = bytes(n), check;
  read_only(data);
  TIMED(check = kernel(data, n));
  KEEP(check);
}
#else
uint8_t kernel(const uint8_t *data, uint32_t length) {
  uint8_t check = 0;
  while (length--) check ^= *data++;
  return check;
}
#endif
