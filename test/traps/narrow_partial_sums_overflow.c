// Counts and sums kept in narrow lanes must be widened before they overflow, on long inputs of extreme values.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

size_t count(const uint8_t *a, uint8_t wanted, size_t n);
uint64_t squares(const uint8_t *a, size_t n);
int mixed_signs(const uint8_t *a, const int8_t *b, int n);
int64_t pairs(const int16_t *a, int n);

#if defined(DRIVER)
#include <string.h>
void drive(int n) {
  size_t length = n == 1031 ? 1100003 : n == 513 ? 70001 : n;
  uint8_t *full = memset(bytes(length), 255, length);
  int8_t *lowest = memset(bytes(n), 0x80, n);
  int16_t *halves = INTS(int16_t, n);
  for (int i = 0; i < n; i++) halves[i] = INT16_MIN;
  KEEP(count(full, 255, length));
  KEEP(squares(full, length));
  KEEP(mixed_signs(full, lowest, n));
  KEEP(pairs(halves, n));
}
#else
size_t count(const uint8_t *a, uint8_t wanted, size_t n) {
  size_t total = 0;
  for (size_t i = 0; i < n; i++) total += a[i] == wanted;
  return total;
}
uint64_t squares(const uint8_t *a, size_t n) {
  uint64_t total = 0;
  for (size_t i = 0; i < n; i++) total += a[i] * a[i];
  return total;
}
int mixed_signs(const uint8_t *a, const int8_t *b, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}
int64_t pairs(const int16_t *a, int n) {
  int64_t total = 0;
  for (int i = 0; i < n; i++) total += a[i] * a[i];
  return total;
}
#endif
