// Code that another transform serves better.
// RUN: %clang -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s

void inner_dot_product(int *restrict out, const signed char *a, const signed char *b, long n, long taps) {
  // CHECK: :[[@LINE+1]]:{{.*}} outer loop not vectorized: its inner loop is the better one to vectorize
  for (long i = 0; i < n; i++) {
    int total = 0;
    for (long k = 0; k < taps; k++) total += a[i + k] * b[k];
    out[i] = total;
  }
}

void dot_product_in_body(int *restrict out, const signed char *a, const signed char *b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: the straight-line code in its body is the better part to vectorize
  for (long i = 0; i < n; i++) {
    int total = 0;
    for (int k = 0; k < 16; k++) total += a[16 * i + k] * b[16 * i + k];
    out[i] = total;
  }
}

int whole_vectors(const int *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} reduction not vectorized: LLVM's own SLP vectorizer does as well
  return a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7];
}

void one_vector(int *restrict out, const int *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} stores not vectorized: LLVM's own SLP vectorizer does as well
  for (int i = 0; i < 4; i++) out[i] = a[i] + 1;
}
