#include "../workload.h"
#include "zstd.h"
enum { N = 1 << 20 };
static char in[N + 999], z[2 * N], back[N];
int main(void) {
  char *p = in;
  for (unsigned t = 0; p < in + N;) {
    p += sprintf(p, "{\"t\":%u,\"level\":\"info\",\"msg\":\"", t += rnd() % 99);
    p = words(p, 5 + rnd() % 25);
    memcpy(p, "\"}\n", 3);
    p += 3;
  }
  ZSTD_CCtx *c = ZSTD_createCCtx();
  ZSTD_DCtx *d = ZSTD_createDCtx();
  int lv[] = {1, 3, 3}, sz[] = {N, N, 4096};
  for (int k = 0; k < 3; k++)
    for (int o = 0; o < (k == 2 ? N / 2 : N); o += sz[k]) {
      size_t n = ZSTD_compressCCtx(c, z, sizeof z, in + o, sz[k], lv[k]);
      CHECK(!ZSTD_isError(n));
      mix(z, n);
      CHECK(ZSTD_decompressDCtx(d, back, N, z, n) == sz[k] && !memcmp(back, in + o, sz[k]));
    }
  return done("zstd");
}
