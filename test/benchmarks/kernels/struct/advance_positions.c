// Moves xyz positions by their velocities, the same operation on every field, as in a molecular dynamics step.
#include "kernel.h"

struct vec3 { double x, y, z; };
void kernel(struct vec3 *position, const struct vec3 *velocity, double dt, int n);

#if defined(DRIVER)
void drive(int n) {
  struct vec3 *position = (struct vec3 *)f64s(3 * n), *velocity = (struct vec3 *)f64s(3 * n);
  struct vec3 *shared = (struct vec3 *)f64s(3 * n + 6);
  read_only(velocity);
  TIMED(kernel(position, velocity, 0.002, n));
  kernel(shared + below(3), shared + 1, 0.002, n);
}
#else
void kernel(struct vec3 *position, const struct vec3 *velocity, double dt, int n) {
  for (int i = 0; i < n; i++) {
    position[i].x += velocity[i].x * dt;
    position[i].y += velocity[i].y * dt;
    position[i].z += velocity[i].z * dt;
  }
}
#endif
