// Loads that follow an exit test must not run for the leaving lane or any later one: their indices and arrays end there.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

uint32_t until_marker(const uint32_t *table, const int32_t *at, int bound);
int find_through(const uint32_t *table, const int32_t *at, uint32_t wanted, int bound);
int second_array(const int32_t *key, const uint8_t *flag, int bound);

#if defined(DRIVER)
void drive(int n) {
  int stop = below(n + 1);
  uint32_t *table = INTS(uint32_t, 16);
  int32_t *at = INTS(int32_t, n);
  uint8_t *flag = bytes(stop);
  for (int i = 0; i < n; i++) at[i] = i < stop ? below(15) : i == stop ? -1000 : 16 + below(1000);
  for (int i = 0; i < stop; i++) flag[i] |= 1;
  KEEP(until_marker(table, at, n));
  KEEP(second_array(at, flag, n));
  if (stop < n) at[stop] = 15;
  KEEP(find_through(table, at, table[15], n));
}
#else
uint32_t until_marker(const uint32_t *table, const int32_t *at, int bound) {
  uint32_t sum = 0;
  for (int i = 0; i < bound; i++) {
    if (at[i] < 0) break;
    sum += table[at[i]];
  }
  return sum;
}
int find_through(const uint32_t *table, const int32_t *at, uint32_t wanted, int bound) {
  for (int i = 0; i < bound; i++)
    if (table[at[i]] == wanted) return i;
  return -1;
}
int second_array(const int32_t *key, const uint8_t *flag, int bound) {
  for (int i = 0; i < bound; i++) {
    if (key[i] < 0) return i;
    if (!flag[i]) return ~i;
  }
  return bound;
}
#endif
