// Adds a scaled branch to a half-precision activation; inference engines mostly call it with the output equal to an input.
#include "kernel.h"

void kernel(_Float16 *out, const _Float16 *x, const _Float16 *branch, _Float16 scale, size_t n);

#if defined(DRIVER)
static _Float16 *halves(int n) {
  _Float16 *p = INTS(_Float16, n);
  for (int i = 0; i < n; i++) p[i] = ((int)below(4001) - 2000) / 1000.0f;
  return p;
}
void drive(int n) {
  _Float16 *x = halves(n + (n == 66)), *branch = halves(n + (n == 67)), *out = x;
  if (n == 65) out = halves(n);
  if (n == 66) out = x + 1;
  if (n == 67) out = branch++;
  TIMED(kernel(out, x, branch, (_Float16)0.3f, n));
}
#else
void kernel(_Float16 *out, const _Float16 *x, const _Float16 *branch, _Float16 scale, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = x[i] + scale * branch[i];
}
#endif
