// Overlap at any byte distance, also one that is smaller than an element or no multiple of it, must give the scalar result.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

typedef uint32_t __attribute__((aligned(1), may_alias)) word;
typedef uint64_t __attribute__((aligned(1), may_alias)) doubleword;

void words(word *out, const word *in, int n);
void doublewords(doubleword *out, const doubleword *in, size_t n);

#if defined(DRIVER)
#include <string.h>
void drive(int n) {
  size_t size = 8 * n + 80;
  uint8_t *work = bytes(size), *fresh = bytes(size), *in = work + 40;
  for (int distance = -40; distance <= 40; distance++) {
    memcpy(work, fresh, size);
    words((word *)(in + distance), (word *)in, n);
    keep_bytes(in + distance, 4 * n);
    memcpy(work, fresh, size);
    doublewords((doubleword *)(in + distance), (doubleword *)in, n);
    keep_bytes(in + distance, 8 * n);
  }
}
#else
void words(word *out, const word *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] * 5 + 0x01020304;
}
void doublewords(doubleword *out, const doubleword *in, size_t n) {
  while (n--) *out++ ^= *in++ + 0x0102030405060708;
}
#endif
