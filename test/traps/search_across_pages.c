// A search must go on past page boundaries, where a first-faulting load may stop early, with two streams aligned differently.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

size_t length(const uint32_t *a);
size_t mismatch(const uint8_t *a, const uint8_t *b, size_t bound);
uint32_t sum_until_zero(const uint8_t *a);
size_t find(const uint8_t *a, uint8_t wanted, size_t bound);

#if defined(DRIVER)
void drive(int n) {
  int count = 4096 + 3 * n, skew = below(300);
  uint32_t *words = INTS(uint32_t, count / 2 + 1);
  for (int i = 0; i <= count / 2; i++) words[i] = i < count / 2 ? words[i] | 1 : 0;
  KEEP(length(words + n % 7));
  uint8_t *a = bytes(count + 1), *b = bytes(count + 1 + skew);
  for (int i = 0; i < count; i++) b[i] = a[i] |= 1;
  a[count] = 0, b[count] = 1;
  KEEP(mismatch(a + n % 5, b + n % 5, SIZE_MAX));
  KEEP(mismatch(b + n % 5, a + n % 5, count + 1000));
  KEEP(sum_until_zero(a + n % 11));
  // A match among the first bytes of a page, in the lanes that a load begun on the page before may leave out.
  uint8_t *text = bytes(2 * 4096), *page = text + 4096;
  for (int i = 0; i < 2 * 4096; i++) text[i] |= 1;
  page[below(4)] = page[1000] = 2;
  KEEP(find(page - 1 - n, 2, 5000));
}
#else
size_t length(const uint32_t *a) {
  size_t i = 0;
  while (a[i]) i++;
  return i;
}
size_t mismatch(const uint8_t *a, const uint8_t *b, size_t bound) {
  size_t i = 0;
  while (i < bound && a[i] == b[i]) i++;
  return i;
}
uint32_t sum_until_zero(const uint8_t *a) {
  uint32_t sum = 0;
  for (; *a; a++) sum += *a;
  return sum;
}
size_t find(const uint8_t *a, uint8_t wanted, size_t bound) {
  size_t i = 0;
  while (i < bound && a[i] != wanted) i++;
  return i;
}
#endif
