// Two values that the target cannot compute are not equal.
// RUN: %check-run %s --options=ignore-cost,form=main,vectors=neon -Os
// flags: -w
#include "inputs.h"

void kernel(int n, uint8_t value6, const uint8_t *in2, uint8_t *out3, const uint8_t *records4, const uint8_t *index5);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(1870432556);
  uint8_t value6 = any_int(1);
  uint8_t *in2 = varied_ints(n, 1);
  uint8_t *out3 = varied_ints(n, 1);
  uint8_t *records4 = varied_ints(32, 1);
  uint8_t *index5 = ints_below(n, 1, 16);
  read_only(in2);
  read_only(records4);
  read_only(index5);
  kernel(n, value6, in2, out3, records4, index5);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, uint8_t value6, const uint8_t *in2, uint8_t *out3, const uint8_t *records4, const uint8_t *index5) {
  uint8_t running1 = ((uint8_t)3);
  if (n > 0) {
    unsigned i = 0;
    do {
      uint8_t term = in2[i];
      out3[i] = running1;
      running1 = ((uint8_t)(running1 & term));
      if (((uint8_t)(((int32_t)records4[2 * index5[i] + 1]) - ((int32_t)records4[2 * index5[i] + 0]))) > value6) goto left;
    }
    while (++i < n);
  }
  left:;
}
#endif
