// LLVM 22 reads the wrong half of a vector that it reduces bitwise on big-endian targets.
// RUN: %check-run %s --cpu=a64fx --big-endian --options=ignore-cost -O2
// flags: -w
#include "inputs.h"

uint32_t kernel(int n, const int16_t *restrict in1, const uint16_t *restrict in2, const int16_t *restrict in3, const int16_t *restrict in4, uint32_t *restrict result21);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(460509071);
  int16_t *in1 = varied_ints(11 + 1, 2);
  uint16_t *in2 = varied_ints(11 + 1, 2);
  int16_t *in3 = varied_ints(8 + 1, 2);
  int16_t *in4 = varied_ints(8 + 1, 2);
  uint32_t *result21 = varied_ints(1, 4);
  read_only(in1);
  read_only(in2);
  read_only(in3);
  read_only(in4);
  uint32_t returned = kernel(n, in1, in2, in3, in4, result21); KEEP(returned);
}
void drive(int n) {
  drive_kernel(n);
}
#else
uint32_t kernel(int n, const int16_t *restrict in1, const uint16_t *restrict in2, const int16_t *restrict in3, const int16_t *restrict in4, uint32_t *restrict result21) {
  uint32_t partial5 = ((uint32_t)((((uint32_t)((int16_t)in2[1])) << 6) & (((uint32_t)((int16_t)in2[2])) << 7)));
  uint32_t partial6 = ((uint32_t)((((uint32_t)((int16_t)in2[3])) << 7) & (((uint32_t)((int16_t)in2[4])) << 0)));
  uint32_t partial7 = ((uint32_t)((((uint32_t)((int16_t)in2[5])) << 0) & (((uint32_t)((int16_t)in2[6])) << 6)));
  uint32_t partial8 = ((uint32_t)((((uint32_t)((int16_t)in2[7])) << 1) & (((uint32_t)((int16_t)in2[8])) << 4)));
  uint32_t partial9 = ((uint32_t)((((uint32_t)((int16_t)in2[9])) << 4) & (((uint32_t)((int16_t)in2[10])) << 2)));
  uint32_t partial10 = ((uint32_t)((((uint32_t)((int16_t)in2[11])) << 7) & ((uint32_t)((uint16_t)in4[5]))));
  uint32_t partial11 = ((uint32_t)(((uint32_t)((uint16_t)in4[6])) & ((uint32_t)((uint16_t)in4[7]))));
  uint32_t partial12 = ((uint32_t)(((uint32_t)((uint16_t)in4[8])) & (((uint32_t)((int16_t)in2[9])) << 4)));
  uint32_t partial13 = ((uint32_t)((((uint32_t)((int16_t)in2[10])) << 2) & partial5));
  uint32_t partial14 = ((uint32_t)(partial6 & partial7));
  uint32_t partial15 = ((uint32_t)(partial8 & partial9));
  uint32_t partial16 = ((uint32_t)(partial10 & partial11));
  uint32_t partial17 = ((uint32_t)(partial12 & partial13));
  uint32_t partial18 = ((uint32_t)(partial14 & partial15));
  uint32_t partial19 = ((uint32_t)(partial16 & partial17));
  uint32_t partial20 = ((uint32_t)(partial18 & partial19));
  result21[0] = partial8;
  return partial20;
}
#endif
