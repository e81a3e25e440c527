// A trailing gap leaves the last iteration to scalar code. With a count one past whole steps, a whole step remains.
// RUN: %check-run %s --options=ignore-cost,form=main | FileCheck %s
#include "kernel.h"

enum { COUNT = 257 };
void pick(const int16_t *records, int16_t *chosen, int16_t *zeros);

#if defined(DRIVER)
void drive(int n) {
  if (n < 3) pick(INTS(int16_t, 5 * COUNT), INTS(int16_t, COUNT), INTS(int16_t, COUNT));
}
#else
void pick(const int16_t *records, int16_t *chosen, int16_t *zeros) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop
  for (size_t i = 0; i != COUNT; i++) {
    const int16_t *record = records + 5 * i;
    chosen[i] = record[0] < record[4] || (record[3] & record[1]) >= record[4] ? record[2] : record[1];
    zeros[i] = __builtin_clzg((uint16_t)record[3], 16);
  }
}
#endif
