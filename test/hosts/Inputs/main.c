// Prints what the kernels compute for each size, to be compared with a build at -O0.
#include "kernels.h"
#include <stdio.h>

enum { MOST = 200 };
static uint32_t a[MOST], out[MOST];

__attribute__((optnone, noinline)) int main(void) {
  uint32_t state = 1;
  for (int n = 0; n < MOST - 1; n++) {
    for (int i = 0; i < MOST; i++) a[i] = state = state * 1664525 + 1013904223;
    const uint8_t *bytes = (const uint8_t *)a;
    scale(out, a, n);
    scale(out + 1, out, n / 2);
    by_hand(out, a, n);
    seven_stores((uint8_t *)out + n, bytes);
    uint32_t hash = 0;
    for (int i = 0; i < MOST; i++) hash = hash * 31 + out[i];
    printf("%d: %08x %u %d\n", n, hash, fifteen_products(bytes, bytes + n), find(bytes, 3 * n, n));
  }
}
