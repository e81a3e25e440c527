// A masked load that feeds a select must stay before the step's stores, which may overlap it.
// RUN: %check-run %s --cpu neoverse-v1 -O2 | grep 'vectorized loop'
#include "inputs.h"

void kernel(int n, uint32_t start1, uint32_t back2, uint64_t *data3, const uint64_t *in4, const uint64_t *in5, const uint16_t *in6, const uint16_t *in7);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(785804260);
  uint32_t start1 = below(2) ? -below(n + 1) : 0;
  uint32_t back2 = -start1;
  long in4_distance = overlap_distance(MAX(1 * (n), n));
  uint64_t *data3_shared = varied_ints(MAX((MAX(-in4_distance, 0) + 0) / 1 + (n), (MAX(in4_distance, 0) + (n) + 0) / 1), 8), *data3 = data3_shared + (MAX(-in4_distance, 0) + 0) / 1;
  uint64_t *in4 = (uint64_t *)data3_shared + MAX(in4_distance, 0);
  uint64_t *in5 = varied_ints(n, 8);
  uint16_t *in6 = varied_ints(n, 2);
  uint16_t *in7 = varied_ints(n, 2);
  read_only(in5);
  read_only(in6);
  read_only(in7);
  kernel(n, start1, back2, data3, in4, in5, in6, in7);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, uint32_t start1, uint32_t back2, uint64_t *data3, const uint64_t *in4, const uint64_t *in5, const uint16_t *in6, const uint16_t *in7) {
  for (int i = n - 1; i >= 0; i--) {
    data3[start1 + (uint32_t)i + back2] = ((MIN(in6[i], ((uint16_t)1)) > in7[i]) ? in4[i] : in5[i]);
  }
}
#endif
