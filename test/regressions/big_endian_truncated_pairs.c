// LLVM 22 joins truncated pairs of lanes with a wrong tbl on big-endian targets.
// RUN: %check-run %s --cpu=neoverse-v2 --big-endian --options=ignore-cost,form=main,vectors=neon
// flags: -w
#include "inputs.h"

void kernel(int n, const int32_t *restrict in1, int8_t *restrict out2);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(1319048631);
  int32_t *in1 = varied_ints((n + 1) / 2, 4);
  int8_t *out2 = varied_ints(n, 1);
  read_only(in1);
  kernel(n, in1, out2);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, const int32_t *restrict in1, int8_t *restrict out2) {
  for (int i = n - 1; i >= 0; i--) {
    out2[i] = ((int8_t)in1[i / 2]);
  }
}
#endif
