// Interleaves four half-precision planes into RGBA pixels, as when an HDR image or a CHW tensor becomes a texture.
#include "kernel.h"

void kernel(_Float16 *restrict out, const _Float16 *r, const _Float16 *g, const _Float16 *b, const _Float16 *a, long n);

#if defined(DRIVER)
void drive(int n) {
  _Float16 *out = INTS(_Float16, 4 * n), *planes[4];
  for (int c = 0; c < 4; c++) {
    planes[c] = INTS(_Float16, n);
    for (int i = 0; i < n; i++) planes[c][i] = below(4096) / 1024.0f;
  }
  TIMED(kernel(out, planes[0], planes[1], planes[2], planes[3], n));
}
#else
void kernel(_Float16 *restrict out, const _Float16 *r, const _Float16 *g, const _Float16 *b, const _Float16 *a, long n) {
  for (long i = 0; i < n; i++) {
    out[4 * i + 0] = r[i];
    out[4 * i + 1] = g[i];
    out[4 * i + 2] = b[i];
    out[4 * i + 3] = a[i];
  }
}
#endif
