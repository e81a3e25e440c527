// A gather must see the stores of earlier lanes, and an index must be read after any scatter that changes it.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void depths(uint32_t *depth, const int32_t *restrict parent, int n);
void translate(uint8_t *text, const uint8_t *table, int n);
void count(uint8_t *bins, const uint8_t *key, int n);

#if defined(DRIVER)
void drive(int n) {
  int32_t *parent = INTS(int32_t, n);
  for (int i = 1; i < n; i++) parent[i] = i - 1 - below(i < 5 ? i : 5);
  depths(INTS(uint32_t, n), parent, n);
  uint8_t *a = bytes(n + 256), *b = bytes(n + 256);
  for (int i = 0; i < n + 256; i++) a[i] = i - 1 - below(3), b[i] = i + 1 + below(3);
  translate(a + 3, a, n);
  count(b, b, n);
}
#else
void depths(uint32_t *depth, const int32_t *restrict parent, int n) {
  for (int i = 1; i < n; i++) depth[i] = depth[parent[i]] + 1;
}
void translate(uint8_t *text, const uint8_t *table, int n) {
  for (int i = 0; i < n; i++) text[i] = table[text[i]];
}
void count(uint8_t *bins, const uint8_t *key, int n) {
  for (int i = 0; i < n; i++) bins[key[i]]++;
}
#endif
