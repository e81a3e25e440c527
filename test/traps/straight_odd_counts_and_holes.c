// A group of 3, 7 or 13 terms must not load a full vector, and padding lanes and holes must not affect the result.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t product_of_3(const uint32_t *a);
uint16_t minimum_of_7(const uint16_t *a);
int centred_13(const uint8_t *a);
uint32_t every_second(const uint32_t *a);
int rows_of_3(const uint8_t *a, int pitch);

#if defined(DRIVER)
void drive(int n) {
  KEEP(product_of_3(INTS(uint32_t, 3)));
  KEEP(minimum_of_7(INTS(uint16_t, 7)));
  KEEP(centred_13(bytes(13)));
  KEEP(every_second(INTS(uint32_t, 15)));
  uint8_t *block = bytes(2 * n + 3);
  KEEP(rows_of_3(block, n));
  KEEP(rows_of_3(block + 2 * n, -n));
}
#else
uint32_t product_of_3(const uint32_t *a) { return a[0] * a[1] * a[2]; }
uint16_t minimum_of_7(const uint16_t *a) {
  uint16_t m = a[0];
  for (int i = 1; i < 7; i++) m = a[i] < m ? a[i] : m;
  return m;
}
int centred_13(const uint8_t *a) {
  int sum = 0;
  for (int i = 0; i < 13; i++) sum += (a[i] - 100) * (a[i] - 100);
  return sum;
}
uint32_t every_second(const uint32_t *a) { return a[0] + a[2] + a[4] + a[6] + a[8] + a[10] + a[12] + a[14]; }
int rows_of_3(const uint8_t *a, int pitch) {
  int sum = 0;
  for (int y = 0; y < 3; y++) sum += a[y * pitch] + a[y * pitch + 1] + a[y * pitch + 2];
  return sum;
}
#endif
