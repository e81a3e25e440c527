// The loads of a straight-line sum must not move across a call that may change them or may never return.
// RUN: %check-trap %s
#include "kernel.h"

void refresh(void);
void require(int enough);

uint32_t changed(const uint32_t *a);
uint32_t cut_short(const uint32_t *restrict a, int count);

#if defined(DRIVER)
#include <setjmp.h>
static uint32_t *shared;
static jmp_buf escape;
void refresh(void) {
  for (int i = 0; i < 8; i++) shared[i] += i + 1;
}
void require(int enough) {
  if (!enough) longjmp(escape, 1);
}
void drive(int n) {
  KEEP(changed(shared = INTS(uint32_t, 8)));
  int count = 3 + n % 6;
  uint32_t *a = INTS(uint32_t, count);
  if (!setjmp(escape)) KEEP(cut_short(a, count));
}
#else
uint32_t changed(const uint32_t *a) {
  uint32_t sum = a[0] + a[1] + a[2];
  refresh();
  return sum + a[3] + a[4] + a[5] + a[6] + a[7];
}
uint32_t cut_short(const uint32_t *restrict a, int count) {
  uint32_t sum = a[0] + a[1] + a[2];
  require(count >= 8);
  return sum + a[3] + a[4] + a[5] + a[6] + a[7];
}
#endif
