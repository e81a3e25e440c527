// The zeros in inactive lanes must not take part in a minimum, maximum, bitwise and, or product.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint8_t minimum(const uint8_t *a, int n);
int64_t maximum(const int16_t *a, int64_t m, int n);
uint32_t common_bits(const uint32_t *a, uint32_t bits, int n);
uint32_t product(const uint32_t *a, uint32_t p, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *positive = bytes(n);
  int16_t *negative = INTS(int16_t, n);
  uint32_t *odd = INTS(uint32_t, n);
  for (int i = 0; i < n; i++) positive[i] |= 16, negative[i] |= INT16_MIN, odd[i] |= 0x80f00001;
  KEEP(minimum(positive, n));
  KEEP(maximum(negative, INT64_MIN, n));
  KEEP(maximum(negative, 1LL << 40, n));
  KEEP(common_bits(odd, 0xffefffff, n));
  KEEP(product(odd, 3, n));
}
#else
uint8_t minimum(const uint8_t *a, int n) {
  uint8_t m = 250;
  for (int i = 0; i < n; i++) m = a[i] < m ? a[i] : m;
  return m;
}
int64_t maximum(const int16_t *a, int64_t m, int n) {
  for (int i = 0; i < n; i++) m = a[i] > m ? a[i] : m;
  return m;
}
uint32_t common_bits(const uint32_t *a, uint32_t bits, int n) {
  for (int i = 0; i < n; i++) bits &= a[i];
  return bits;
}
uint32_t product(const uint32_t *a, uint32_t p, int n) {
  for (int i = 0; i < n; i++) p *= a[i];
  return p;
}
#endif
