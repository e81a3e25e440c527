// The remainder must not reuse a value that only LLVM's main loop computes: here the negated step.
// RUN: %check-run %s --options=ignore-cost,form=tail | FileCheck %s
// CHECK: vectorized remainder
#include "inputs.h"

int32_t kernel(int n, int32_t value1, int32_t value7, const int32_t *restrict in4, int32_t *restrict out5, const int32_t *restrict in8, const int32_t *restrict in11, const int32_t *restrict in12, int32_t *restrict result15);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(353401308);
  int32_t value1 = any_int(4);
  int32_t value7 = any_int(4);
  int32_t *in4 = varied_ints(n, 4);
  int32_t *out5 = varied_ints(n, 4);
  int32_t *in8 = varied_ints(n, 4);
  int32_t *in11 = varied_ints(n + 2, 4);
  int32_t *in12 = varied_ints(n, 4);
  int32_t *result15 = varied_ints(1, 4);
  read_only(in4);
  read_only(in8);
  read_only(in11);
  read_only(in12);
  int32_t returned = kernel(n, value1, value7, in4, out5, in8, in11, in12, result15); KEEP(returned);
}
void drive(int n) {
  drive_kernel(n);
}
#else
int32_t kernel(int n, int32_t value1, int32_t value7, const int32_t *restrict in4, int32_t *restrict out5, const int32_t *restrict in8, const int32_t *restrict in11, const int32_t *restrict in12, int32_t *restrict result15) {
  int32_t carried2 = value1;
  int32_t counter6 = 64;
  int32_t total9 = 7;
  int32_t total13 = 7;
  for (int i = 0; i <= n - 1; i++) {
    int32_t previous3 = carried2;
    carried2 = in4[i];
    out5[i] = ((int32_t)(((uint32_t)carried2) - ((uint32_t)previous3)));
    counter6 = ((int32_t)(((uint32_t)counter6) - ((uint32_t)value7)));
    int32_t term10 = in8[i];
    total9 = ((int32_t)(((uint32_t)total9) + ((uint32_t)term10)));
    if (((int32_t)(((uint32_t)in11[i]) - ((uint32_t)in11[i + 2]))) != previous3) {
      out5[i] = ((int32_t)(MIN(counter6, in4[i]) & MIN(in12[i], out5[i])));
    }
    else {
      int32_t term14 = out5[i];
      total13 = MAX(total13, term14);
    }
  }
  result15[0] = total13;
  return total9;
}
#endif
