// Splitting a selected address must keep the conditional load of its index.
// RUN: %check-run %s --options=ignore-cost,form=tail
// RUN: %check-run %s --options=ignore-cost
#include "inputs.h"

uint32_t kernel(int n, uint8_t value3, uint32_t value13, const uint32_t *in1, const uint8_t *in2, const uint32_t *in6, const uint32_t *in7, const uint8_t *in8, const uint8_t *in9, uint8_t *out10, const int32_t *index11, const uint8_t *table12);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(470784472);
  uint8_t value3 = any_int(1);
  uint32_t value13 = any_int(4);
  uint32_t *in1 = varied_ints(n, 4);
  uint8_t *in2 = varied_ints(n + 2, 1);
  uint32_t *in6 = varied_ints(n, 4);
  uint32_t *in7 = varied_ints(n, 4);
  uint8_t *in8 = varied_ints(n, 1);
  uint8_t *in9 = varied_ints(n, 1);
  uint8_t *out10 = varied_ints(n, 1);
  int32_t *index11 = ints_below(n, 4, 16);
  uint8_t *table12 = varied_ints(16, 1);
  read_only(in1);
  read_only(in2);
  read_only(in6);
  read_only(in7);
  read_only(in8);
  read_only(in9);
  read_only(index11);
  read_only(table12);
  uint32_t returned = kernel(n, value3, value13, in1, in2, in6, in7, in8, in9, out10, index11, table12); KEEP(returned);
}
void drive(int n) {
  drive_kernel(n);
}
#else
uint32_t kernel(int n, uint8_t value3, uint32_t value13, const uint32_t *in1, const uint8_t *in2, const uint32_t *in6, const uint32_t *in7, const uint8_t *in8, const uint8_t *in9, uint8_t *out10, const int32_t *index11, const uint8_t *table12) {
  uint32_t total4 = ((uint32_t)5);
  for (size_t i = 0; i != n; i++) {
    uint32_t term5 = ((((uint8_t)(((uint8_t)(((int32_t)in2[i]) - ((int32_t)in2[i + 2]))) | ((uint8_t)1))) >= value3) ? in1[i] : ((uint32_t)5));
    total4 = ((uint32_t)(total4 | term5));
    if (in6[n - 1 - i] == in7[i]) {
      out10[i] = ((uint8_t)(((uint8_t)(((int32_t)in8[i]) + ((int32_t)in9[i]))) ^ ((uint8_t)100)));
    }
    else {
      out10[i] = ((in1[i] == value13) ? table12[index11[i]] : out10[i]);
    }
  }
  return total4;
}
#endif
