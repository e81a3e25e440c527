// Chains of `&&` or `||` that are still branches are tested at once, and do not fault on what the scalar code skips.
// RUN: %check-run %s | FileCheck %s --check-prefixes=CHECK,LITTLE
// RUN: %check-run %s --big-endian | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
// RUN: %clang -Os -Rpass=lanewise -S %s -o /dev/null 2>&1 | not grep 'chain of'
// RUN: %clang -mcpu=neoverse-n1 -Rpass=lanewise -S %s -o /dev/null 2>&1 | not grep 'chain of'
#include "kernel.h"

typedef struct {
  float low[3], high[3];
} Box;

_Bool boxes_overlap(const Box *a, const Box *b);
int all_below(const float *a, const float *b);
_Bool any_above(const double *a, double limit);
int any_differs(const int16_t *a, const int16_t *b);
_Bool unequal_rows(const int32_t *a, const int32_t *b);
int longest(const uint8_t *a);

#if defined(DRIVER)
void drive(int n) {
  Box *a = (Box *)f32s(6), *b = (Box *)f32s(6);
  for (int k = 0; k < 3; k++) a->high[k] += 1, b->high[k] += 1;
  KEEP(boxes_overlap(a, b));
  (n & 1 ? a->low : a->high)[n % 3] = __builtin_nanf("");
  KEEP(boxes_overlap(a, b));

  // Test number `stop` decides, and the objects end with its fields. One case in each round passes every test.
  int stop = n % 9, count = stop < 8 ? stop + 1 : 8;
  float *x = f32s(count), *y = f32s(count);
  double *z = f64s(count);
  int16_t *p = INTS(int16_t, count), *q = INTS(int16_t, count);
  for (int k = 0; k < count; k++) y[k] += 2, q[k] = p[k];
  if (stop > 0 && n & 1) z[stop - 1] = __builtin_nan("");
  if (stop < 8) x[stop] = n & 1 ? __builtin_nanf("") : y[stop], z[stop] = 2, q[stop] ^= 256;
  KEEP(all_below(x, y));
  KEEP(any_above(z, 1));
  KEEP(any_differs(p, q));

  int32_t *c = INTS(int32_t, count < 5 ? count : 5), *d = INTS(int32_t, count < 5 ? 0 : count - 5);
  for (int k = 0; k < count; k++) *(k < 5 ? c + k : d + k - 5) = (k < 5) == (k != stop) ? 9 : 5;
  KEEP(unequal_rows(c, d));

  stop = n % 33, count = stop < 32 ? stop + 1 : 32;
  uint8_t *text = bytes(count);
  for (int k = 0; k < count; k++) text[k] = k == stop ? 32 : text[k] | 64;
  KEEP(longest(text));
}
#else
#define FOUR(test, op, k) test(k) op test(k + 1) op test(k + 2) op test(k + 3)
#define EIGHT(test, op, k) FOUR(test, op, k) op FOUR(test, op, k + 4)

// ASM-LABEL: boxes_overlap:
// ASM: ldnf1
// CHECK: chain of 6 tests
_Bool boxes_overlap(const Box *a, const Box *b) {
  return a->low[0] <= b->high[0] && a->high[0] >= b->low[0] && a->low[1] <= b->high[1] && a->high[1] >= b->low[1] &&
         a->low[2] <= b->high[2] && a->high[2] >= b->low[2];
}

#define BELOW(k) a[k] < b[k]
// CHECK: :[[@LINE+1]]:{{.*}} chain of 8 tests
int all_below(const float *a, const float *b) { return EIGHT(BELOW, &&, 0); }

#define ABOVE(k) a[k] > limit
// LITTLE: :[[@LINE+1]]:{{.*}} chain of 8 tests
_Bool any_above(const double *a, double limit) { return EIGHT(ABOVE, ||, 0); }

#define DIFFERS(k) a[k] != b[k]
// CHECK: :[[@LINE+1]]:{{.*}} chain of 8 tests
int any_differs(const int16_t *a, const int16_t *b) { return EIGHT(DIFFERS, ||, 0); }

_Bool unequal_rows(const int32_t *a, const int32_t *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} chain of 8 tests
  return a[0] > 7 && a[1] > 7 && a[2] > 7 && a[3] > 7 && a[4] > 7 && b[0] != 9 && b[1] != 9 && b[2] != 9;
}

#define VISIBLE(k) a[k] > 32
int longest(const uint8_t *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} chain of 32 tests
  return EIGHT(VISIBLE, &&, 0) && EIGHT(VISIBLE, &&, 8) && EIGHT(VISIBLE, &&, 16) && EIGHT(VISIBLE, &&, 24);
}
#endif
