// Extremes and last matches keep the scalar loop's ties, NaNs and signed zeros.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

int first_greatest(const int32_t *a, int n);
int last_least(const float *a, int n);
float strict_minimum(const float *a, int n);
int nearest_point(const float *xy, int n);
int last_index(const int32_t *a, int n);
float last_value(const int32_t *a, const float *values, int n);
float conditional_sum(const float *a, int n);

#if defined(DRIVER)
void drive(int n) {
  int32_t *a = INTS(int32_t, n + 1);
  float *x = whole_f32s(n + 1);
  for (int i = 0; i <= n; i++) {
    a[i] %= 50;
    if (x[i] < 0) x[i] = below(4) ? -0.0f : __builtin_nanf("");
  }
  KEEP(first_greatest(a, n));
  KEEP(last_least(x, n));
  KEEP(strict_minimum(x, n));
  KEEP(nearest_point(whole_f32s(2 * n), n));
  KEEP(last_index(a, n));
  KEEP(last_value(a, x, n));
  KEEP(conditional_sum(f32s(n), n));
}
#else
// ASM-LABEL: first_greatest:
// ASM: smaxv
int first_greatest(const int32_t *a, int n) {
  int32_t best = INT32_MIN, where = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 0; i < n; i++)
    if (a[i] > best) best = a[i], where = i;
  return where;
}

int last_least(const float *a, int n) {
  float best = 5;
  int where = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 0; i < n; i++)
    if (a[i] <= best) best = a[i], where = i;
  return where;
}

float strict_minimum(const float *a, int n) {
  float best = 5;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} {{reduction|extreme}}
  for (int i = 0; i < n; i++) best = a[i] < best ? a[i] : best;
  return best;
}

int nearest_point(const float *xy, int n) {
  float best = 1000;
  int where = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} position of an extreme
  for (int i = 0; i < n; i++, xy += 2) {
    float distance = xy[0] * xy[0] + xy[1] * xy[1];
    if (distance < best) best = distance, where = i;
  }
  return where;
}

int last_index(const int32_t *a, int n) {
  int where = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++)
    if (a[i] == 7) where = i;
  return where;
}

float last_value(const int32_t *a, const float *values, int n) {
  float found = -1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} last value
  for (int i = 0; i < n; i++)
    if (a[i] == 7) found = values[i];
  return found;
}

// ASM-LABEL: conditional_sum:
// ASM: fadda
float conditional_sum(const float *a, int n) {
  float total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ordered sum
  for (int i = 0; i < n; i++)
    if (a[i] > 0.25f) total += a[i];
  return total;
}
#endif
