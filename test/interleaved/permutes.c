// Like work on each field is a flat loop. Moved bytes and small constant tables use tbl where that is cheapest.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void scale_points(float *xyz, float by, long n);
void swap_channels(uint8_t *restrict out, const uint8_t *a, long n);
void add_alpha(uint8_t *restrict out, const uint8_t *a, long n);
void samples_of_24_bits(uint32_t *restrict out, const uint8_t *a, long n);
void hex_digits(char *restrict out, const uint8_t *a, long n);

#if defined(DRIVER)
void drive(int n) {
  scale_points(f32s(3 * n), 0.75f, n);
  swap_channels(bytes(4 * n), bytes(4 * n), n);
  add_alpha(bytes(4 * n), bytes(3 * n), n);
  samples_of_24_bits(INTS(uint32_t, n), bytes(3 * n), n);
  hex_digits(bytes(n), bytes(n), n);
}
#else
// ASM-LABEL: scale_points:
// ASM-NOT: ld3
// ASM: fmul
// ASM-NOT: st3
void scale_points(float *xyz, float by, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} flat fields
  for (long i = 0; i < n; i++) xyz[3 * i] *= by, xyz[3 * i + 1] *= by, xyz[3 * i + 2] *= by;
}

// ASM-LABEL: swap_channels:
// ASM: tbl
void swap_channels(uint8_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  for (long i = 0; i < 4 * n; i += 4) out[i] = a[i + 2], out[i + 1] = a[i + 1], out[i + 2] = a[i], out[i + 3] = a[i + 3];
}

void add_alpha(uint8_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++, out += 4, a += 3) out[0] = a[0], out[1] = a[1], out[2] = a[2], out[3] = 255;
}

// ASM-LABEL: samples_of_24_bits:
// ASM: tbl
void samples_of_24_bits(uint32_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] = a[3 * i] | a[3 * i + 1] << 8 | a[3 * i + 2] << 16;
}

// ASM-LABEL: hex_digits:
// ASM: tbl
void hex_digits(char *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  for (long i = 0; i < n; i++) out[i] = "0123456789abcdef"[a[i] & 15];
}
#endif
