// LLVM 22 narrows a factor of umull2 to the wrong half on big-endian targets.
// RUN: %check-run %s --cpu=a64fx --big-endian --options=ignore-cost,vectors=neon -O2
// flags: -w
#include "inputs.h"

void kernel(int n, uint8_t value9, uint8_t *restrict out1, const uint8_t *restrict in2, const uint8_t *restrict in3, const uint8_t *restrict index4, const uint8_t *restrict table5, const uint8_t *restrict in6, const uint8_t *restrict index7, const uint8_t *restrict table8, const uint8_t *restrict in10, const uint8_t *restrict in11, const uint8_t *restrict in12);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(1991994056);
  uint8_t value9 = any_int(1);
  uint8_t *out1 = varied_ints(n, 1);
  uint8_t *in2 = varied_ints(n, 1);
  uint8_t *in3 = varied_ints(n, 1);
  uint8_t *index4 = ints_below(n, 1, 100);
  uint8_t *table5 = varied_ints(100, 1);
  uint8_t *in6 = varied_ints(n + 2, 1);
  uint8_t *index7 = ints_below(n, 1, 100);
  uint8_t *table8 = varied_ints(100, 1);
  uint8_t *in10 = varied_ints(n, 1);
  uint8_t *in11 = varied_ints(n, 1);
  uint8_t *in12 = varied_ints(n, 1);
  read_only(in2);
  read_only(in3);
  read_only(index4);
  read_only(table5);
  read_only(in6);
  read_only(index7);
  read_only(table8);
  read_only(in10);
  read_only(in11);
  read_only(in12);
  kernel(n, value9, out1, in2, in3, index4, table5, in6, index7, table8, in10, in11, in12);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, uint8_t value9, uint8_t *restrict out1, const uint8_t *restrict in2, const uint8_t *restrict in3, const uint8_t *restrict index4, const uint8_t *restrict table5, const uint8_t *restrict in6, const uint8_t *restrict index7, const uint8_t *restrict table8, const uint8_t *restrict in10, const uint8_t *restrict in11, const uint8_t *restrict in12) {
  for (size_t i = 0; i < n; i++) {
    switch (in10[i] & 15) {
      case 6: {
        out1[i] = MAX(in2[i], in3[i]);
        break;
      }
      case 3: {
        out1[i] = ((uint8_t)MIN(MAX((((((int32_t)table5[index4[i]]) * ((int32_t)((uint8_t)(((int32_t)in6[i]) - ((int32_t)in6[i + 2]))))) + 64) >> 7), 0), 255));
        break;
      }
      case 2: {
        out1[i] = MIN(MAX(table8[index7[i]], ((uint8_t)0)), ((uint8_t)100));
        break;
      }
      case 4: {
        out1[i] = ((uint8_t)__builtin_popcountg((uint8_t)in3[i]));
        break;
      }
      default: {
        out1[i] = (in12[i] > 0 ? (in11[i] / in12[i]) : in11[i]);
      }
    }
  }
  left:;
}
#endif
