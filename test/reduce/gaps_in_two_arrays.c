// The first array's terms reach further than the last array's, so one masked run cannot hold them all.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "kernel.h"

unsigned largest(const uint16_t *a, const uint16_t *b);

#if defined(DRIVER)
void drive(int n) { KEEP(largest(INTS(uint16_t, 41), INTS(uint16_t, 41))); }
#else
#define OF(a, b) __builtin_elementwise_max(a, b)
// CHECK: vectorized reduction: umax
unsigned largest(const uint16_t *a, const uint16_t *b) {
  return OF(OF(OF(OF(a[0], a[1]), OF(a[2], a[3])), OF(a[40], b[7])), OF(OF(b[8], b[9]), OF(b[10], b[11])));
}
#endif
