// Transforms of a block's rows and then its columns are packed, and transposed in registers.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --options=ignore-cost | FileCheck %s --check-prefixes=CHECK,FORCED
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s --check-prefixes=CHECK,FORCED
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void ints_4x4(int32_t *restrict out, const int16_t *a);
void shorts_8x8(int16_t *restrict out, const int16_t *a);

#if defined(DRIVER)
void drive(int n) {
  ints_4x4(INTS(int32_t, 16), INTS(int16_t, 16));
  shorts_8x8(INTS(int16_t, 64), INTS(int16_t, 64));
}
#else
#define BUTTERFLY(to, from, step)                                                                \
  do {                                                                                           \
    int32_t s = (from)[0] + (from)[3 * step], t = (from)[step] + (from)[2 * step];               \
    int32_t d = (from)[0] - (from)[3 * step], e = (from)[step] - (from)[2 * step];               \
    (to)[0] = s + t, (to)[step] = 2 * d + e, (to)[2 * step] = s - t, (to)[3 * step] = d - 2 * e; \
  } while (0)

// ASM-LABEL: ints_4x4:
// ASM-DAG: trn1
// ASM-DAG: trn2
void ints_4x4(int32_t *restrict out, const int16_t *a) {
  int32_t rows[16];
  for (int y = 0; y < 4; y++) BUTTERFLY(rows + 4 * y, a + 4 * y, 1);
  // CHECK: :[[@LINE+1]]:{{.*}} packed 16 stores
  for (int x = 0; x < 4; x++) BUTTERFLY(out + x, rows + x, 4);
}

static inline __attribute__((always_inline)) void butterfly_8(int16_t *to, const int16_t *from, int step) {
  int16_t s[4], d[4];
  for (int i = 0; i < 4; i++)
    s[i] = from[i * step] + from[(7 - i) * step], d[i] = from[i * step] - from[(7 - i) * step];
  int16_t p = s[0] + s[3], q = s[1] + s[2], r = s[0] - s[3], t = s[1] - s[2];
  to[0] = p + q, to[2 * step] = r + (t >> 1), to[4 * step] = p - q, to[6 * step] = (r >> 1) - t;
  to[step] = d[0] + (d[1] >> 2), to[3 * step] = d[2] - (d[3] >> 1);
  to[5 * step] = d[3] + (d[2] >> 1), to[7 * step] = (d[0] >> 2) - d[1];
}

// ASM-LABEL: shorts_8x8:
// ASM: trn1 {{v[0-9]+\.8h}}
// ASM-NOT: strh
// FORCED: packed 64 stores
void shorts_8x8(int16_t *restrict out, const int16_t *a) {
  int16_t rows[64];
#pragma unroll
  for (int y = 0; y < 8; y++) butterfly_8(rows + 8 * y, a + 8 * y, 1);
#pragma unroll
  for (int x = 0; x < 8; x++) butterfly_8(out + x, rows + x, 8);
}
#endif
