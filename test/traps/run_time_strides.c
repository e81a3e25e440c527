// A stride known only at run time may be zero, negative or one, and need not divide the range.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void strided(uint32_t *restrict out, const uint32_t *in, int out_step, int in_step, int n);
int stepped(uint16_t *a, int step, int n);

#if defined(DRIVER)
static int span(int step, int n) { return n ? (n - 1) * (step < 0 ? -step : step) + 1 : 0; }
void drive(int n) {
  static const int steps[][2] = {{1, 1}, {0, 1}, {1, 0}, {-1, 2}, {3, -2}};
  for (int k = 0; k < 5; k++) {
    int o = steps[k][0], i = steps[k][1];
    uint32_t *out = INTS(uint32_t, span(o, n)), *in = INTS(uint32_t, span(i, n));
    strided(o < 0 && n ? out + span(o, n) - 1 : out, i < 0 && n ? in + span(i, n) - 1 : in, o, i, n);
  }
  for (int step = 1; step <= 5; step++) KEEP(stepped(INTS(uint16_t, n), step, n));
}
#else
void strided(uint32_t *restrict out, const uint32_t *in, int out_step, int in_step, int n) {
  for (int i = 0; i < n; i++) out[i * out_step] = out[i * out_step] * 3 + in[i * in_step];
}
int stepped(uint16_t *a, int step, int n) {
  int i = 0;
  for (; i < n; i += step) a[i] += i;
  return i;
}
#endif
