// Packed stores must not use an address that the block computes after them.
// RUN: %check-run %s --options=ignore-cost
// flags: -w
#include "inputs.h"

void kernel(int n, const uint8_t *restrict in1, const float *restrict in2, int16_t *restrict out3);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(901029600);
  uint8_t *in1 = varied_ints(11 + 1, 1);
  float *in2 = varied_floats(11 + 1, 4);
  int16_t *out3 = varied_ints(11 + 1, 2);
  read_only(in1);
  read_only(in2);
  kernel(n, in1, in2, out3);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, const uint8_t *restrict in1, const float *restrict in2, int16_t *restrict out3) {
  out3[0] = ((int16_t)(in2[1] >= -2000 && in2[1] <= 2000 ? in2[1] : 0));
  out3[1] = ((int16_t)(in2[0] >= -2000 && in2[0] <= 2000 ? in2[0] : 0));
  out3[2] = ((int16_t)(in2[10] >= -2000 && in2[10] <= 2000 ? in2[10] : 0));
  out3[3] = ((int16_t)(in2[9] >= -2000 && in2[9] <= 2000 ? in2[9] : 0));
  
  out3[7] = ((int16_t)(in2[11] >= -2000 && in2[11] <= 2000 ? in2[11] : 0));
  out3[8] = ((int16_t)(in2[2] >= -2000 && in2[2] <= 2000 ? in2[2] : 0));
  out3[9] = ((int16_t)(in2[7] >= -2000 && in2[7] <= 2000 ? in2[7] : 0));
  out3[10] = ((int16_t)(in2[8] >= -2000 && in2[8] <= 2000 ? in2[8] : 0));
  out3[11] = ((int16_t)(in2[3] >= -2000 && in2[3] <= 2000 ? in2[3] : 0));
}
#endif
