// Takes one Euler step for bodies stored as ten separate arrays, any of which might overlap, as in a physics engine.
#include "kernel.h"

struct bodies { float *x, *y, *z, *vx, *vy, *vz, *fx, *fy, *fz, *inverse_mass; };
void kernel(const struct bodies *b, int n, float dt);

#if defined(DRIVER)
void drive(int n) {
  struct bodies b;
  b.x = f32s(n), b.y = f32s(n), b.z = f32s(n), b.vx = f32s(n + (n == 66)), b.vy = f32s(n), b.vz = f32s(n);
  b.fx = f32s(n), b.fy = f32s(n), b.fz = f32s(n + (n == 68)), b.inverse_mass = f32s(n);
  if (n == 66) b.fy = b.vx++;
  if (n == 67) b.fz = b.x;
  if (n == 68) b.fz++;
  TIMED(kernel(&b, n, 0.016f));
}
#else
void kernel(const struct bodies *b, int n, float dt) {
  for (int i = 0; i < n; i++) {
    float k = b->inverse_mass[i] * dt;
    b->vx[i] += b->fx[i] * k;
    b->vy[i] += b->fy[i] * k;
    b->vz[i] += b->fz[i] * k;
    b->x[i] += b->vx[i] * dt;
    b->y[i] += b->vy[i] * dt;
    b->z[i] += b->vz[i] * dt;
  }
}
#endif
