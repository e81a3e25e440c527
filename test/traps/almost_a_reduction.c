// A running value that is clamped, reset, negated or tested inside the loop is no reduction and must not be regrouped.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

int saturating(const int16_t *a, int n);
uint32_t alternating(const int16_t *a, int n);
uint32_t with_reset(const int16_t *a, int n);
uint32_t two_operators(const int16_t *a, int n);
int before_last_term(const int16_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  int16_t *a = INTS(int16_t, n);
  KEEP(saturating(a, n));
  KEEP(alternating(a, n));
  KEEP(with_reset(a, n));
  KEEP(two_operators(a, n));
  KEEP(before_last_term(a, n));
}
#else
int saturating(const int16_t *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += a[i];
    sum = sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum;
  }
  return sum;
}
uint32_t alternating(const int16_t *a, int n) {
  uint32_t sum = 1;
  for (int i = 0; i < n; i++) sum = a[i] - sum;
  return sum;
}
uint32_t with_reset(const int16_t *a, int n) {
  uint32_t sum = 1;
  for (int i = 0; i < n; i++) sum = a[i] & 15 ? sum + a[i] : 0;
  return sum;
}
uint32_t two_operators(const int16_t *a, int n) {
  uint32_t sum = 1;
  for (int i = 0; i < n; i++) sum = (sum + a[i]) ^ i;
  return sum;
}
int before_last_term(const int16_t *a, int n) {
  int sum = 0, before = -1;
  for (int i = 0; i < n; i++) before = sum, sum += a[i];
  return before;
}
#endif
