#include <stdint.h>
#include <stdio.h>

void brighten(uint8_t *restrict out, const uint8_t *in, uint8_t amount, int n);

int main(void) {
  enum { LONGEST = 200 };
  uint8_t in[LONGEST], out[LONGEST] = {0};
  uint32_t checksum = 0;
  for (int i = 0; i < LONGEST; i++) in[i] = 37 * i;
  for (int n = 0; n <= LONGEST; n++) {
    brighten(out, in, n, n);
    for (int i = 0; i < LONGEST; i++) checksum = 31 * checksum + out[i];
  }
  printf("checksum of rows of 0 to %d pixels: %08x\n", LONGEST, checksum);
}
