// Sums of narrow values and of their products use dot-product instructions.
// RUN: %check-run %s | FileCheck %s
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

int32_t signed_bytes(const int8_t *a, const int8_t *b, int n);
int32_t mixed_signs(const uint8_t *a, const int8_t *b, int n);
int64_t shorts(const int16_t *a, const int16_t *b, int n);
uint32_t distances(const uint8_t *a, const uint8_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(signed_bytes(bytes(n), bytes(n), n));
  KEEP(mixed_signs(bytes(n), bytes(n), n));
  KEEP(shorts(INTS(int16_t, n), INTS(int16_t, n), n));
  KEEP(distances(bytes(n), bytes(n), n));
}
#else
// ASM-LABEL: signed_bytes:
// ASM: {{[[:space:]]}}sdot
int32_t signed_bytes(const int8_t *a, const int8_t *b, int n) {
  int32_t sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} dot product
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

// ASM-LABEL: mixed_signs:
// ASM: usdot
int32_t mixed_signs(const uint8_t *a, const int8_t *b, int n) {
  int32_t sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} dot product
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

// ASM-LABEL: shorts:
// ASM: sdot z{{[0-9]+}}.d
int64_t shorts(const int16_t *a, const int16_t *b, int n) {
  int64_t sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} dot product
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

// ASM-LABEL: distances:
// ASM: uabd
// ASM: udot
uint32_t distances(const uint8_t *a, const uint8_t *b, int n) {
  uint32_t sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} dot product
  for (int i = 0; i < n; i++) sum += __builtin_abs(a[i] - b[i]);
  return sum;
}
#endif
