// Arithmetic that C does in `int` runs in the narrowest lanes that hold it, with the instruction made for it.
// RUN: %check-run %s | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

void blend(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n);
void saturating_add(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n);
void saturating_subtract(int16_t *restrict out, const int16_t *a, const int16_t *b, int n);
void average(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n);
void distance(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n);
void high_product(int16_t *restrict out, const int16_t *a, const int16_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *a = bytes(n), *b = bytes(n);
  int16_t *c = INTS(int16_t, n), *d = INTS(int16_t, n);
  blend(bytes(n), a, b, n);
  saturating_add(bytes(n), a, b, n);
  saturating_subtract(INTS(int16_t, n), c, d, n);
  average(bytes(n), a, b, n);
  distance(bytes(n), a, b, n);
  high_product(INTS(int16_t, n), c, d, n);
}
#else
// ASM-LABEL: blend:
// ASM-NOT: {{\.4?s}}
// ASM: {{mul|mla|mad}}{{.*}} {{[vz][0-9]+\.8?h}}
// ASM-NOT: {{\.4?s,}}
void blend(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = (a[i] * 77 + b[i] * 179) >> 8;
}

// ASM-LABEL: saturating_add:
// ASM: uqadd z{{[0-9]+}}.b
void saturating_add(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = a[i] + b[i] > 255 ? 255 : a[i] + b[i];
}

// ASM-LABEL: saturating_subtract:
// ASM: sqsub z{{[0-9]+}}.h
void saturating_subtract(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) {
    int difference = a[i] - b[i];
    out[i] = difference > INT16_MAX ? INT16_MAX : difference < INT16_MIN ? INT16_MIN : difference;
  }
}

// ASM-LABEL: average:
// ASM: urhadd z{{[0-9]+}}.b
void average(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = (a[i] + b[i] + 1) >> 1;
}

// ASM-LABEL: distance:
// ASM: uabd z{{[0-9]+}}.b
void distance(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = __builtin_abs(a[i] - b[i]);
}

// ASM-LABEL: high_product:
// ASM: smulh z{{[0-9]+}}.h
void high_product(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) out[i] = a[i] * b[i] >> 16;
}
#endif
