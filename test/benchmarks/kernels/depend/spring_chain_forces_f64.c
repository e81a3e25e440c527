// Adds each spring's tension to the node before it and takes it from the node after: two stores one element apart.
#include "kernel.h"

void kernel(double *restrict force, const double *restrict position, int springs, double stiffness, double rest);

#if defined(DRIVER)
void drive(int n) {
  double *force = f64s(n + 1), *position = f64s(n + 1);
  if (!n) read_only(force);
  TIMED(kernel(force, position, n, 40.0, 0.1));
}
#else
void kernel(double *restrict force, const double *restrict position, int springs, double stiffness, double rest) {
  for (int i = 0; i < springs; i++) {
    double tension = stiffness * (position[i + 1] - position[i] - rest);
    force[i] += tension;
    force[i + 1] -= tension;
  }
}
#endif
