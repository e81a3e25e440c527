// A short distance leaves fewer lanes: as many as it allows if it is known at run time, and a carried value if it is one.
// RUN: %check-run %s --options= --options=ignore-cost,vectors=sve | FileCheck %s
// RUN: %check-run %s --options= --big-endian | FileCheck %s
#include "kernel.h"

void copy_match(uint8_t *out, long distance, long n);
void echo_downward(float *a, long distance, long n);
void eight_bytes_back(uint8_t *a, long n);
void xor_in_place(uint8_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  for (int round = 0; round < 3; round++) {
    int distance = below(70);
    copy_match((uint8_t *)bytes(n + distance) + distance, distance, n);
    echo_downward(f32s(n + distance / 3), distance / 3, n);
  }
  eight_bytes_back(bytes(n + 8), n);
  xor_in_place(bytes(n), n);
}
#else
void copy_match(uint8_t *out, long distance, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} short distance
  for (long i = 0; i < n; i++) out[i] = out[i - distance];
}

void echo_downward(float *a, long distance, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} short distance
  for (long i = n - 1; i >= 0; i--) a[i] += 0.5f * a[i + distance] * a[i + distance];
}

void eight_bytes_back(uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} of 8
  for (long i = 0; i < n; i++) a[i + 8] += a[i] >> 1;
}

void xor_in_place(uint8_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} scan
  for (int i = 1; i < n; i++) a[i] ^= a[i - 1];
}
#endif
