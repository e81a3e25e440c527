// `a[i / 2]` is a contiguous load and zips, which reads nothing past the source for odd or even counts.
// RUN: %check-run %s --options= --options=form=whole | FileCheck %s
// RUN: %check-run %s --big-endian | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void long_index(float *restrict out, const float *a, long n);
void int_index(uint8_t *restrict out, const uint8_t *a, int n);
void size_index(int16_t *restrict out, const int16_t *a, size_t n);
void unsigned_index(uint64_t *restrict out, const uint64_t *a, unsigned n);
void from_any_start(uint32_t *restrict out, const uint32_t *a, long first, long n);

#if defined(DRIVER)
void drive(int n) {
  int half = (n + 1) / 2;
  long_index(f32s(n), f32s(half), n);
  int_index(bytes(n), bytes(half), n);
  size_index(INTS(int16_t, n), INTS(int16_t, half), n);
  unsigned_index(INTS(uint64_t, n), INTS(uint64_t, half), n);
  from_any_start(INTS(uint32_t, n), INTS(uint32_t, half), below(4), n);
}
#else
// ASM-LABEL: long_index:
// ASM: zip1
void long_index(float *restrict out, const float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) out[i] += a[i / 2];
}

// ASM-LABEL: int_index:
// ASM: zip1
void int_index(uint8_t *restrict out, const uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] += a[i / 2];
}

// ASM-LABEL: size_index:
// ASM: zip1
void size_index(int16_t *restrict out, const int16_t *a, size_t n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (size_t i = 0; i < n; i++) out[i] += a[i >> 1];
}

// This index is narrower than an address, and may be gathered.
// ASM-LABEL: unsigned_index:
void unsigned_index(uint64_t *restrict out, const uint64_t *a, unsigned n) {
  for (unsigned i = 0; i < n; i++) out[i] += a[i / 2];
}

// An odd start pairs the lanes the other way.
// ASM-LABEL: from_any_start:
void from_any_start(uint32_t *restrict out, const uint32_t *a, long first, long n) {
  for (long i = first; i < n; i++) out[i] += a[i >> 1];
}
#endif
