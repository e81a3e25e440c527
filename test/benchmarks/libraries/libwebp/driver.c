#include "../workload.h"
#include "src/webp/encode.h"
#include "src/webp/decode.h"
enum { W = 300, H = 225 };
static uint8_t px[W * H * 3];
int main(void) {
  uint8_t *z, *d;
  int w, h;
  image(px, W, H);
  size_t n = WebPEncodeRGB(px, W, H, W * 3, 75, &z);
  CHECK(n);
  mix(z, n);
  for (int i = 0; i < 2; i++) {
    d = WebPDecodeRGBA(z, n, &w, &h);
    CHECK(d);
    mix(d, w * h * 4);
  }
  n = WebPEncodeLosslessRGB(px, 60, 45, W * 3, &z);
  CHECK(n);
  mix(z, n);
  d = WebPDecodeRGB(z, n, &w, &h);
  CHECK(d);
  for (int y = 0; y < h; y++)
    CHECK(!memcmp(d + y * w * 3, px + y * W * 3, w * 3));
  return done("libwebp");
}
