// Multiplies the five extents of a tensor by its element size, as an inference runtime does before each allocation.
// sizes: fixed
#include "kernel.h"

size_t kernel(const uint32_t *shape, size_t element_size);

#if defined(DRIVER)
void drive(int n) {
  uint32_t *shape = INTS(uint32_t, 5);
  for (int i = 0; i < 5; i++) shape[i] = 1 + below(64);
  size_t size;
  read_only(shape);
  TIMED(size = kernel(shape, 4));
  KEEP(size);
}
#else
size_t kernel(const uint32_t *shape, size_t element_size) {
  size_t size = element_size;
  for (int axis = 0; axis < 5; axis++) size *= shape[axis];
  return size;
}
#endif
