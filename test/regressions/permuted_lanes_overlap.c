// Lanes that follow a constant table are not in the order that a distance check relies on.
// RUN: %check-run %s --options= --options=ignore-cost
// flags: -w
#include "inputs.h"

static const uint8_t table1[] = {0, 4, 7, 1, 3, 11, 2, 8, 6, 5, 9, 10};
void kernel(int n, const double *in2, const double *in3, double *out4);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(941172693);
  n = 12;
  long in2_distance = overlap_distance(MAX(1 * (n), n));
  double *out4_shared = varied_floats(MAX((MAX(-in2_distance, 0) + 0) / 1 + (n), (MAX(in2_distance, 0) + (n) + 0) / 1), 8), *out4 = out4_shared + (MAX(-in2_distance, 0) + 0) / 1;
  double *in2 = (double *)out4_shared + MAX(in2_distance, 0);
  double *in3 = varied_floats(n, 8);
  read_only(in3);
  kernel(n, in2, in3, out4);
  settle_nans(out4, n, 8);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, const double *in2, const double *in3, double *out4) {
  n = 12;
  _Pragma("nounroll")
  for (int i = 0; i < 12; i++) {
    out4[table1[i]] = MAX(in2[table1[i]], in3[i]);
  }
}
#endif
