// Tests whether two axis-aligned boxes overlap, with a short-circuit chain, as in collision detection.
// sizes: fixed
#include "kernel.h"

struct box { float min[3], max[3]; };
_Bool kernel(const struct box *a, const struct box *b);

#if defined(DRIVER)
void drive(int n) {
  float *a = f32s(6), *b = f32s(6);
  _Bool hit;
  for (int i = 0; i < 3; i++) a[3 + i] = a[i] + 0.2f + below(100) * 0.01f, b[3 + i] = b[i] + 0.2f + below(100) * 0.01f;
  read_only(a), read_only(b);
  TIMED(hit = kernel((struct box *)a, (struct box *)b));
  KEEP(hit);
}
#else
_Bool kernel(const struct box *a, const struct box *b) {
  return a->min[0] <= b->max[0] && a->max[0] >= b->min[0] &&
         a->min[1] <= b->max[1] && a->max[1] >= b->min[1] &&
         a->min[2] <= b->max[2] && a->max[2] >= b->min[2];
}
#endif
