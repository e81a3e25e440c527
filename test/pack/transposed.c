// Transforms of a block's rows and then its columns are packed, and transposed in registers.
// RUN: %check-run %s | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s --check-prefixes=CHECK,FORCED
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void ints_4x4(int32_t *restrict out, const int16_t *a);
void shorts_8x8(int16_t *restrict out, const int16_t *a);
void rounded_difference(int16_t *restrict out, const uint8_t *a, const uint8_t *b);
int weighted_energy(const uint8_t *a, const uint16_t *weights);

#if defined(DRIVER)
void drive(int n) {
  ints_4x4(INTS(int32_t, 16), INTS(int16_t, 16));
  shorts_8x8(INTS(int16_t, 64), INTS(int16_t, 64));
  rounded_difference(INTS(int16_t, 16), bytes(100), bytes(100));
  KEEP(weighted_energy(bytes(100), INTS(uint16_t, 16)));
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
// CHECK: packed 64 stores
void shorts_8x8(int16_t *restrict out, const int16_t *a) {
  int16_t rows[64];
#pragma unroll
  for (int y = 0; y < 8; y++) butterfly_8(rows + 8 * y, a + 8 * y, 1);
#pragma unroll
  for (int x = 0; x < 8; x++) butterfly_8(out + x, rows + x, 8);
}

void rounded_difference(int16_t *restrict out, const uint8_t *a, const uint8_t *b) {
  int32_t block[16], rows[16], columns[16];
  for (int i = 0; i < 16; i++) block[i] = a[i / 4 * 32 + i % 4] - b[i / 4 * 32 + i % 4];
  for (int y = 0; y < 4; y++) BUTTERFLY(rows + 4 * y, block + 4 * y, 1);
  for (int x = 0; x < 4; x++) BUTTERFLY(columns + x, rows + x, 4);
  // CHECK: :[[@LINE+1]]:{{.*}} packed 16 stores
  for (int i = 0; i < 16; i++) out[i] = (columns[i] + 7) >> 4;
}

// FORCED: vectorized reduction: add of 16 values
int weighted_energy(const uint8_t *a, const uint16_t *weights) {
  int32_t rows[16], columns[16], total = 0;
  for (int y = 0; y < 4; y++) BUTTERFLY(rows + 4 * y, a + 32 * y, 1);
  for (int x = 0; x < 4; x++) BUTTERFLY(columns + x, rows + x, 4);
  for (int i = 0; i < 16; i++) total += weights[i] * __builtin_abs(columns[i]);
  return total;
}
#endif
