// Packing one run behind an overlap check must not drop the stores of other runs in between.
// RUN: %check-run %s --cpu neoverse-v1 --options=ignore-cost,form=tail
#include "inputs.h"

void kernel(int n, const float *in1, float *out2, const uint32_t *in3, uint32_t *in4, uint32_t *out5, const uint32_t *in6);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(219073479);
  n = 5;
  long in6_distance = overlap_distance(MAX(1 * (n), n));
  uint32_t *in4_shared = varied_ints(MAX((MAX(-in6_distance, 0) + 0) / 1 + (n), (MAX(in6_distance, 0) + (n) + 0) / 1), 4), *in4 = in4_shared + (MAX(-in6_distance, 0) + 0) / 1;
  uint32_t *in6 = (uint32_t *)in4_shared + MAX(in6_distance, 0);
  long in3_distance = overlap_distance(MAX(1 * (n), n));
  uint32_t *out5_shared = varied_ints(MAX((MAX(-in3_distance, 0) + 0) / 1 + (n), (MAX(in3_distance, 0) + (n) + 0) / 1), 4), *out5 = out5_shared + (MAX(-in3_distance, 0) + 0) / 1;
  uint32_t *in3 = (uint32_t *)out5_shared + MAX(in3_distance, 0);
  long in1_distance = overlap_distance(MAX(1 * (n), n));
  float *out2_shared = varied_floats(MAX((MAX(-in1_distance, 0) + 0) / 1 + (n), (MAX(in1_distance, 0) + (n) + 0) / 1), 4), *out2 = out2_shared + (MAX(-in1_distance, 0) + 0) / 1;
  float *in1 = (float *)out2_shared + MAX(in1_distance, 0);
  kernel(n, in1, out2, in3, in4, out5, in6);
  settle_nans(out2, n, 4);
}
void drive(int n) {
  drive_kernel(n);
}
#else
void kernel(int n, const float *in1, float *out2, const uint32_t *in3, uint32_t *in4, uint32_t *out5, const uint32_t *in6) {
  n = 5;
  if (n > 0) {
    unsigned i = 0;
    do {
      out2[i] = __builtin_rintf(in1[i]);
      out5[i] = ((uint32_t)__builtin_popcountg((uint32_t)in3[i]));
      in4[i] = in6[i];
    }
    while (++i < n);
  }
}
#endif
