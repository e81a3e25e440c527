// An access to one fixed address must happen only if some active lane asks for it, and the last such lane's store must win.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void substitute(uint32_t *restrict a, const uint32_t *restrict fallback, int n);
void note_last(int *restrict where, const uint32_t *a, int n);
void count_errors(uint32_t *restrict errors, const uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *a = INTS(uint32_t, n), *locked = INTS(uint32_t, 1);
  for (int i = 0; i < n; i++) a[i] |= 1;
  read_only(locked);
  substitute(a, 0, n);
  note_last((int *)locked, a, n);
  note_last(0, a, n);
  count_errors(locked, a, n);
  count_errors(0, a, n);
  for (int i = 0; i < n; i++)
    if (!below(3)) a[i] = 0;
  note_last(INTS(int, 1), a, n);
  count_errors(INTS(uint32_t, 1), a, n);
  substitute(a, locked, n);
}
#else
void substitute(uint32_t *restrict a, const uint32_t *restrict fallback, int n) {
  for (int i = 0; i < n; i++)
    if (!a[i]) a[i] = *fallback;
}
void note_last(int *restrict where, const uint32_t *a, int n) {
  for (int i = 0; i < n; i++)
    if (!a[i]) *where = i;
}
void count_errors(uint32_t *restrict errors, const uint32_t *a, int n) {
  for (int i = 0; i < n; i++)
    if (!a[i]) ++*errors;
}
#endif
