// A counter that advances under a condition compacts what is stored by it, and expands what is loaded.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-v1 | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

long filter(int32_t *out, const int32_t *a, long n);
long filter_bytes(char *restrict out, const char *a, long n);
long branchless(int16_t *restrict out, const int16_t *a, long n);
long partition(double *restrict low, double *restrict high, const double *a, long n);
void expand(int32_t *restrict out, const int32_t *packed, const int32_t *wanted, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(filter(INTS(int32_t, n), INTS(int32_t, n), n));
  int32_t *in_place = INTS(int32_t, n);
  KEEP(filter(in_place, in_place, n));
  KEEP(filter_bytes(bytes(n), bytes(n), n));
  KEEP(branchless(INTS(int16_t, n), INTS(int16_t, n), n));
  KEEP(partition(f64s(n), f64s(n), f64s(n), n));
  int32_t *wanted = INTS(int32_t, n), count = 0;
  for (int i = 0; i < n; i++) count += wanted[i] > 0;
  expand(INTS(int32_t, n), INTS(int32_t, count), wanted, n);
}
#else
// ASM-LABEL: filter:
// ASM: compact z
// ASM: {{cntp|incp}}
long filter(int32_t *out, const int32_t *a, long n) {
  long count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} conditional counter{{.*}} compact
  for (long i = 0; i < n; i++)
    if (a[i] > 0) out[count++] = a[i];
  return count;
}

long filter_bytes(char *restrict out, const char *a, long n) {
  long count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} conditional counter
  for (long i = 0; i < n; i++)
    if (a[i] > ' ') out[count++] = a[i];
  return count;
}

long branchless(int16_t *restrict out, const int16_t *a, long n) {
  long count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} conditional counter
  for (long i = 0; i < n; i++) out[count] = a[i], count += a[i] > 0;
  return count;
}

// ASM-LABEL: partition:
// ASM-COUNT-2: compact z
long partition(double *restrict low, double *restrict high, const double *a, long n) {
  long lows = 0, highs = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} conditional counter{{.*}} compact
  for (long i = 0; i < n; i++) {
    if (a[i] < 0.25) low[lows++] = a[i];
    else high[highs++] = a[i];
  }
  return lows;
}

void expand(int32_t *restrict out, const int32_t *packed, const int32_t *wanted, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} conditional counter
  for (long i = 0; i < n; i++) out[i] = wanted[i] > 0 ? *packed++ : 0;
}
#endif
