// LLVM 22 folds the xor of two bytes in a vector to zero on big-endian targets.
// RUN: %check-run %s --big-endian --options=ignore-cost,vectors=neon,no-loop
// flags: -w
#include "inputs.h"

uint32_t kernel(int n, uint8_t value7, const uint8_t *in1, const uint8_t *in2, const uint8_t *in3, const uint8_t *in4, const uint8_t *in5, uint8_t *out6);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(2043198343);
  uint8_t value7 = any_int(1);
  long in3_distance = overlap_distance(MAX(1 * (31 + 1), 31 + 1));
  uint8_t *out6_shared = varied_ints(MAX((MAX(-in3_distance, 0) + 0) / 1 + (31 + 1), (MAX(in3_distance, 0) + (31 + 1) + 0) / 1), 1), *out6 = out6_shared + (MAX(-in3_distance, 0) + 0) / 1;
  uint8_t *in3 = (uint8_t *)out6_shared + MAX(in3_distance, 0);
  uint8_t *in1 = varied_ints(31 + 1, 1);
  uint8_t *in2 = varied_ints(31 + 1, 1);
  uint8_t *in4 = varied_ints(8 + 1, 1);
  uint8_t *in5 = varied_ints(8 + 1, 1);
  read_only(in1);
  read_only(in2);
  read_only(in4);
  read_only(in5);
  uint32_t returned = kernel(n, value7, in1, in2, in3, in4, in5, out6); KEEP(returned);
}
void drive(int n) {
  drive_kernel(n);
}
#else
uint32_t kernel(int n, uint8_t value7, const uint8_t *in1, const uint8_t *in2, const uint8_t *in3, const uint8_t *in4, const uint8_t *in5, uint8_t *out6) {
  uint32_t partial8 = ((uint32_t)(((uint32_t)in4[7]) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[25]) * ((int32_t)in3[25])))) * ((int32_t)((uint32_t)19))))));
  uint32_t partial9 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[31]) * ((int32_t)in3[31])))) * ((int32_t)((uint32_t)3)))) ^ ((uint32_t)in4[5])));
  uint32_t partial10 = ((uint32_t)(((uint32_t)in4[1]) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[17]) * ((int32_t)in3[17])))) * ((int32_t)((uint32_t)19))))));
  uint32_t partial11 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[12]) * ((int32_t)in3[12])))) * ((int32_t)((uint32_t)19)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[9]) * ((int32_t)in3[9])))) * ((int32_t)((uint32_t)2))))));
  out6[23] = value7;
  uint32_t partial12 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[28]) * ((int32_t)in3[28])))) * ((int32_t)((uint32_t)1)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[10]) * ((int32_t)in3[10])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial13 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[14]) * ((int32_t)in3[14])))) * ((int32_t)((uint32_t)19)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[20]) * ((int32_t)in3[20])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial14 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[15]) * ((int32_t)in3[15])))) * ((int32_t)((uint32_t)3)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[26]) * ((int32_t)in3[26])))) * ((int32_t)((uint32_t)3))))));
  uint32_t partial15 = ((uint32_t)(((uint32_t)in4[0]) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[19]) * ((int32_t)in3[19])))) * ((int32_t)((uint32_t)19))))));
  uint32_t partial16 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[18]) * ((int32_t)in3[18])))) * ((int32_t)((uint32_t)3)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[2]) * ((int32_t)in3[2])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial17 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[8]) * ((int32_t)in3[8])))) * ((int32_t)((uint32_t)2)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[21]) * ((int32_t)in3[21])))) * ((int32_t)((uint32_t)3))))));
  uint32_t partial18 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[3]) * ((int32_t)in3[3])))) * ((int32_t)((uint32_t)19)))) ^ ((uint32_t)in4[4])));
  uint32_t partial19 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[29]) * ((int32_t)in3[29])))) * ((int32_t)((uint32_t)4)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[0]) * ((int32_t)in3[0])))) * ((int32_t)((uint32_t)3))))));
  uint32_t partial20 = ((uint32_t)(((uint32_t)in4[8]) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[11]) * ((int32_t)in3[11])))) * ((int32_t)((uint32_t)2))))));
  uint32_t partial21 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[1]) * ((int32_t)in3[1])))) * ((int32_t)((uint32_t)4)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[7]) * ((int32_t)in3[7])))) * ((int32_t)((uint32_t)2))))));
  uint32_t partial22 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[27]) * ((int32_t)in3[27])))) * ((int32_t)((uint32_t)4)))) ^ ((uint32_t)in4[2])));
  uint32_t partial23 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[13]) * ((int32_t)in3[13])))) * ((int32_t)((uint32_t)19)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[5]) * ((int32_t)in3[5])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial24 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[22]) * ((int32_t)in3[22])))) * ((int32_t)((uint32_t)1)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[16]) * ((int32_t)in3[16])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial25 = ((uint32_t)(((uint32_t)in4[3]) ^ ((uint32_t)in4[6])));
  uint32_t partial26 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[23]) * ((int32_t)in3[23])))) * ((int32_t)((uint32_t)7)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[6]) * ((int32_t)in3[6])))) * ((int32_t)((uint32_t)1))))));
  uint32_t partial27 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[24]) * ((int32_t)in3[24])))) * ((int32_t)((uint32_t)4)))) ^ ((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[4]) * ((int32_t)in3[4])))) * ((int32_t)((uint32_t)2))))));
  uint32_t partial28 = ((uint32_t)(((uint32_t)(((int32_t)((uint32_t)(((int32_t)in1[30]) * ((int32_t)in3[30])))) * ((int32_t)((uint32_t)1)))) ^ partial8));
  uint32_t partial29 = ((uint32_t)(partial9 ^ partial10));
  uint32_t partial30 = ((uint32_t)(partial11 ^ partial12));
  uint32_t partial31 = ((uint32_t)(partial13 ^ partial14));
  uint32_t partial32 = ((uint32_t)(partial15 ^ partial16));
  uint32_t partial33 = ((uint32_t)(partial17 ^ partial18));
  uint32_t partial34 = ((uint32_t)(partial19 ^ partial20));
  uint32_t partial35 = ((uint32_t)(partial21 ^ partial22));
  uint32_t partial36 = ((uint32_t)(partial23 ^ partial24));
  uint32_t partial37 = ((uint32_t)(partial25 ^ partial26));
  uint32_t partial38 = ((uint32_t)(partial27 ^ partial28));
  uint32_t partial39 = ((uint32_t)(partial29 ^ partial30));
  uint32_t partial40 = ((uint32_t)(partial31 ^ partial32));
  uint32_t partial41 = ((uint32_t)(partial33 ^ partial34));
  uint32_t partial42 = ((uint32_t)(partial35 ^ partial36));
  uint32_t partial43 = ((uint32_t)(partial37 ^ partial38));
  uint32_t partial44 = ((uint32_t)(partial39 ^ partial40));
  uint32_t partial45 = ((uint32_t)(partial41 ^ partial42));
  uint32_t partial46 = ((uint32_t)(partial43 ^ partial44));
  uint32_t partial47 = ((uint32_t)(partial45 ^ partial46));
  return partial47;
}
#endif
