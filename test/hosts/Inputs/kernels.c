// One function for each pass.
#include "kernels.h"

void scale(uint32_t *out, const uint32_t *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] * 3 + 1;
}

void by_hand(uint32_t *restrict out, const uint32_t *a, int n) {
#pragma clang loop vectorize_width(4) interleave_count(4)
  for (int i = 0; i < n; i++) out[i] += a[i] >> 3;
}

void seven_stores(uint8_t *restrict out, const uint8_t *a) {
#pragma unroll
  for (int i = 0; i < 7; i++) out[i] += a[i] * 5;
}

uint32_t fifteen_products(const uint8_t *a, const uint8_t *b) {
  uint32_t sum = 0;
#pragma unroll
  for (int i = 0; i < 15; i++) sum += a[i] * b[i];
  return sum;
}
