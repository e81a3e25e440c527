// A dependence distance that allows 128-bit vectors must still be honoured by wider vectors and by unrolled steps.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void back_4(uint32_t *a, int n);
void back_9(uint32_t *a, int n);
void back_15(uint8_t *a, int n);
void back_255(uint8_t *a, int n);
void read_ahead_after_store(uint32_t *restrict a, uint32_t *restrict b, int n);

#if defined(DRIVER)
void drive(int n) {
  back_4(INTS(uint32_t, n + 4), n);
  back_9(INTS(uint32_t, n + 9), n);
  back_15(bytes(n + 15), n);
  back_255(bytes(n + 255), n);
  uint32_t *a = INTS(uint32_t, n + 1), *b = INTS(uint32_t, n);
  read_ahead_after_store(a, b, n);
}
#else
void back_4(uint32_t *a, int n) {
  for (int i = 0; i < n; i++) a[i + 4] += a[i];
}
void back_9(uint32_t *a, int n) {
  for (int i = 0; i < n; i++) a[i + 9] += a[i];
}
void back_15(uint8_t *a, int n) {
  for (int i = 0; i < n; i++) a[i + 15] += a[i];
}
void back_255(uint8_t *a, int n) {
  for (int i = 0; i < n; i++) a[i + 255] += a[i];
}
void read_ahead_after_store(uint32_t *restrict a, uint32_t *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    a[i] = b[i] + 1;
    b[i] = a[i + 1];
  }
}
#endif
