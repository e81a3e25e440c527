#include <stdint.h>

void brighten(uint8_t *restrict out, const uint8_t *in, uint8_t amount, int n) {
  for (int i = 0; i < n; i++) {
    int sum = in[i] + amount;
    out[i] = sum > 255 ? 255 : sum;
  }
}
