// Encodes whole groups of three bytes as four base64 characters.
#include "kernel.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
void kernel(char *out, const uint8_t *in, size_t groups);

#if defined(DRIVER)
void drive(int n) {
  char *out = bytes(4 * n), *shared = bytes(5 * n + 1);
  uint8_t *in = bytes(3 * n);
  read_only(in);
  TIMED(kernel(out, in, n));
  kernel(shared + below(n), (uint8_t *)shared + below(2 * n), n);
}
#else
void kernel(char *out, const uint8_t *in, size_t groups) {
  for (; groups > 0; groups--, in += 3) {
    uint32_t bits = in[0] << 16 | in[1] << 8 | in[2];
    *out++ = alphabet[bits >> 18];
    *out++ = alphabet[bits >> 12 & 63];
    *out++ = alphabet[bits >> 6 & 63];
    *out++ = alphabet[bits & 63];
  }
}
#endif
