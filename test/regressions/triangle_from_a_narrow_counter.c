// An inner loop's bound may name the outer counter twice.
// RUN: %check-run %s --cpu=neoverse-v1 --options=ignore-cost -O2
// flags: -w
#include "inputs.h"

void kernel(int n, int32_t width1, const uint64_t *restrict matrix3, uint64_t *restrict out5);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(961179606);
  n = MIN(n, 131);
  int32_t width1 = below(below(4) ? 6 : 20);
  uint64_t *matrix3 = varied_ints(n * width1, 8);
  uint64_t *out5 = varied_ints(n, 8);
  read_only(matrix3);
  kernel(n, width1, matrix3, out5);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, int32_t width1, const uint64_t *restrict matrix3, uint64_t *restrict out5) {
  n = MIN(n, 131);
  if (n > 0) {
    size_t i = 0;
    do {
      uint64_t state2 = ((uint64_t)255);
      for (long j = ((int)i); j < width1; j++) {
        uint64_t term4 = matrix3[j * n + i];
        state2 = ((uint64_t)(state2 & term4));
      }
      out5[i] = state2;
    }
    while (++i < n);
  }
}
#endif
