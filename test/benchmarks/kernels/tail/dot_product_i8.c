// Takes the dot product of two vectors of signed bytes, in quantized inference and vector search.
#include "kernel.h"

int32_t kernel(const int8_t *a, const int8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  int8_t *a = bytes(n), *b = bytes(n);
  int32_t sum;
  read_only(a), read_only(b);
  TIMED(sum = kernel(a, b, n));
  KEEP(sum);
}
#else
int32_t kernel(const int8_t *a, const int8_t *b, int n) {
  int32_t sum = 0;
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}
#endif
