// Applies an affine transform to an array of xyz points, as for a mesh or a point cloud.
#include "kernel.h"

struct vec3 { float x, y, z; };
void kernel(struct vec3 *restrict out, const struct vec3 *restrict in, const float *restrict m, size_t count);

#if defined(DRIVER)
void drive(int n) {
  struct vec3 *out = (struct vec3 *)f32s(3 * n), *in = (struct vec3 *)f32s(3 * n);
  float *m = f32s(12);
  read_only(in), read_only(m);
  TIMED(kernel(out, in, m, n));
}
#else
void kernel(struct vec3 *restrict out, const struct vec3 *restrict in, const float *restrict m, size_t count) {
  for (size_t i = 0; i < count; i++) {
    struct vec3 p = in[i];
    out[i].x = m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3];
    out[i].y = m[4] * p.x + m[5] * p.y + m[6] * p.z + m[7];
    out[i].z = m[8] * p.x + m[9] * p.y + m[10] * p.z + m[11];
  }
}
#endif
