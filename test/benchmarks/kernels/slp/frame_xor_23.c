// Computes the XOR check byte of a 23-byte serial frame, starting from the device address.
// sizes: fixed
#include "kernel.h"

uint8_t kernel(const uint8_t *frame, uint8_t address);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *frame = bytes(23), address = below(256), check;
  read_only(frame);
  TIMED(check = kernel(frame, address));
  KEEP(check);
}
#else
uint8_t kernel(const uint8_t *frame, uint8_t address) {
  uint8_t check = address;
  for (unsigned i = 0; i < 23; i++) check ^= frame[i];
  return check;
}
#endif
