// A division that the source guards against zero and overflow must not decide the result in the lanes that skip it.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void quotient(int32_t *restrict out, const int32_t *a, const int32_t *b, int n);
void modulo(uint8_t *restrict a, const uint8_t *b, int n);
int64_t by_one_divisor(const int32_t *a, const uint8_t *wanted, int divisor, int n);
void wider_than_its_operands(int16_t *restrict out, const int8_t *a, const int8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  int32_t *a = INTS(int32_t, n), *b = INTS(int32_t, n);
  uint8_t *small = bytes(n), *never = bytes(n);
  int8_t *top = bytes(n), *bottom = bytes(n);
  for (int i = 0; i < n; i++) {
    if (below(2)) a[i] = INT32_MIN, top[i] = INT8_MIN;
    b[i] = (int)below(5) - 2, small[i] &= 0x83, never[i] = 0, bottom[i] = below(2) ? -1 : bottom[i] | 1;
  }
  quotient(INTS(int32_t, n), a, b, n);
  modulo(bytes(n), small, n);
  KEEP(by_one_divisor(a, never, 0, n));
  KEEP(by_one_divisor(a, small, 7, n));
  wider_than_its_operands(INTS(int16_t, n), top, bottom, n);
}
#else
void quotient(int32_t *restrict out, const int32_t *a, const int32_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = b[i] == 0 || (b[i] == -1 && a[i] == INT32_MIN) ? 77 : a[i] / b[i];
}
void modulo(uint8_t *restrict a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++)
    if (b[i]) a[i] %= b[i];
}
int64_t by_one_divisor(const int32_t *a, const uint8_t *wanted, int divisor, int n) {
  int64_t sum = 0;
  for (int i = 0; i < n; i++) sum += wanted[i] ? a[i] + 1000LL / divisor : a[i] / 8;
  return divisor ? sum : ~sum;
}
void wider_than_its_operands(int16_t *restrict out, const int8_t *a, const int8_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] / b[i];
}
#endif
