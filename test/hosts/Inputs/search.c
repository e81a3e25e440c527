#include "kernels.h"

int find(const uint8_t *a, int n, uint8_t wanted) {
  for (int i = 0; i < n; i++)
    if (a[i] == wanted) return i;
  return -1;
}
