// Lanes that share an index must act in turn: every update counts, floats add in order, and the last store wins.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void histogram(uint32_t *restrict bins, const uint8_t *key, int n);
void deposit(float *restrict bins, const uint8_t *key, const float *weight, int n);
void tickets(uint32_t *restrict out, uint8_t *restrict next, const uint8_t *key, int n);
void first_position(int32_t *restrict where, const uint8_t *key, int n);
void two_scatters(int32_t *restrict cells, const uint8_t *key, int n);

#if defined(DRIVER)
void drive(int n) {
  for (int kinds = 1; kinds <= 6; kinds += 5) {
    uint8_t *key = bytes(n), *next = bytes(6);
    float *weight = f32s(n);
    for (int i = 0; i < n; i++) key[i] = below(kinds);
    histogram(INTS(uint32_t, 6), key, n);
    deposit(f32s(6), key, weight, n);
    tickets(INTS(uint32_t, n), next, key, n);
    first_position(INTS(int32_t, 6), key, n);
    two_scatters(INTS(int32_t, 6), key, n);
  }
}
#else
void histogram(uint32_t *restrict bins, const uint8_t *key, int n) {
  for (int i = 0; i < n; i++) bins[key[i]]++;
}
void deposit(float *restrict bins, const uint8_t *key, const float *weight, int n) {
  for (int i = 0; i < n; i++) bins[key[i]] += weight[i];
}
void tickets(uint32_t *restrict out, uint8_t *restrict next, const uint8_t *key, int n) {
  for (int i = 0; i < n; i++) out[i] = next[key[i]]++;
}
void first_position(int32_t *restrict where, const uint8_t *key, int n) {
  for (int i = n - 1; i >= 0; i--) where[key[i]] = i;
}
void two_scatters(int32_t *restrict cells, const uint8_t *key, int n) {
  for (int i = 0; i < n; i++) {
    cells[key[i]] = i;
    cells[key[i] ^ 1] = ~i;
  }
}
#endif
