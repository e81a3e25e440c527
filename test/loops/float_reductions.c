// A float sum keeps its order unless its flags allow another.
// RUN: %check-run %s --options=ignore-cost --options=ignore-cost,form=whole | FileCheck %s
// RUN: env LANEWISE=ignore-cost,form=whole %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

float ordered(const float *a, float total, int n);
double regrouped(const double *a, const double *b, double total, int n);
float product(const float *a, float total, int n);
float maximum(const float *a, float most, int n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(ordered(f32s(n), 0.3f, n));
  KEEP(regrouped(whole_f64s(n), whole_f64s(n), 0.5, n));
  float *factors = f32s(n);
  for (int i = 0; i < n; i++) factors[i] = i % 50 ? (factors[i] < 0 ? -1 : 1) : 2;
  KEEP(product(factors, 3, n));
  KEEP(maximum(f32s(n), -2, n));
}
#else
// ASM-LABEL: ordered:
// ASM: fadda
float ordered(const float *a, float total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} ordered sum
  for (int i = 0; i < n; i++) total += a[i];
  return total;
}

// ASM-LABEL: regrouped:
// ASM-NOT: fadda
// ASM: faddv
double regrouped(const double *a, const double *b, double total, int n) {
#pragma clang fp reassociate(on)
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}

float product(const float *a, float total, int n) {
#pragma clang fp reassociate(on)
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) total *= a[i];
  return total;
}

// ASM-LABEL: maximum:
// ASM: fmaxnmv
float maximum(const float *a, float most, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
  for (int i = 0; i < n; i++) most = __builtin_fmaxf(most, a[i]);
  return most;
}
#endif
