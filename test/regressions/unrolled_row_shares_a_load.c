// A load from outside an unrolled row is not copied with it.
// RUN: %check-run %s --options=ignore-cost,vectors=neon
// flags: -w
#include "inputs.h"

void kernel(int n, int32_t width1, const uint32_t *in2, const uint32_t *in4, const uint32_t *points5, const uint32_t *matrix6, uint32_t *out8);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(1671185464);
  n = MIN(n, 131);
  int32_t width1 = below(below(4) ? 6 : 20);
  long in4_distance = overlap_distance(MAX(1 * (n), n));
  uint32_t *out8_shared = varied_ints(MAX((MAX(-in4_distance, 0) + 0) / 1 + (n), (MAX(in4_distance, 0) + (n) + 0) / 1), 4), *out8 = out8_shared + (MAX(-in4_distance, 0) + 0) / 1;
  uint32_t *in4 = (uint32_t *)out8_shared + MAX(in4_distance, 0);
  uint32_t *in2 = varied_ints(n, 4);
  uint32_t *points5 = varied_ints(3 * width1, 4);
  uint32_t *matrix6 = varied_ints(n * width1, 4);
  read_only(in2);
  read_only(points5);
  read_only(matrix6);
  kernel(n, width1, in2, in4, points5, matrix6, out8);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, int32_t width1, const uint32_t *in2, const uint32_t *in4, const uint32_t *points5, const uint32_t *matrix6, uint32_t *out8) {
  n = MIN(n, 131);
  for (long i = n; i-- > 0;) {
    uint32_t state3 = in2[i];
    for (int j = 0; j < width1; j++) {
      uint32_t term7 = (matrix6[i * width1 + j] > 0 ? (MAX(MAX((in4[i] - points5[3 * j + 0]), (in4[i] - points5[3 * j + 1])), (in4[i] - points5[3 * j + 2])) / matrix6[i * width1 + j]) : MAX(MAX((in4[i] - points5[3 * j + 0]), (in4[i] - points5[3 * j + 1])), (in4[i] - points5[3 * j + 2])));
      state3 = ((uint32_t)(state3 ^ term7));
    }
    out8[i] = state3;
  }
}
#endif
