// Loops whose serial part is all that they do. Each stays byte-identical, and its remark names that part.
// RUN: %clang -Rpass-missed=lanewise -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %bare-clang -Rpass-missed=lanewise -c %s -o %t.bare.o
// RUN: cmp %t.o %t.bare.o

unsigned recurrence(const unsigned *a, unsigned state, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: each iteration needs a value that the one before computes
  for (int i = 0; i < n; i++) state = state * state + a[i];
  return state;
}

float float_product(const float *a, float total, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: regrouping its floating-point reduction would change the result
  for (int i = 0; i < n; i++) total *= a[i];
  return total;
}

void histogram(int *restrict bins, const unsigned char *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it updates a histogram
  for (int i = 0; i < n; i++) bins[a[i]]++;
}
