// The limits on a loop's size bound compile time.
// RUN: %clang -fno-slp-vectorize -Rpass-missed=lanewise -S -emit-llvm %s -o /dev/null 2>&1 | FileCheck %s
#define TIMES_4(step) step step step step
#define TIMES_16(step) TIMES_4(TIMES_4(step))

void instructions(unsigned *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has more than 2000 instructions; splitting it would help
  for (int i = 0; i < n; i++) {
    unsigned x = a[i];
    TIMES_4(TIMES_16(TIMES_16(x ^= x * x >> 3;)))
    a[i] = x;
  }
}

void accesses(unsigned *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has more than 256 loads and stores
  for (long i = 0; i < n; i++) {
    TIMES_16(TIMES_16(*a++ += 1;))
  }
}

void pointers(unsigned **rows, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has more than 96 pairs of pointers that may overlap
  for (int i = 0; i < n; i++) {
    unsigned **row = rows;
    TIMES_16((*row++)[i] += 1;)
  }
}

#define REPEAT(counter) for (long counter = 0; counter < n; counter++)
void levels(float *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} outer loop not vectorized: it has more than 4 levels of loops
  for (long i = 0; i < n; i++) {
    REPEAT(j) REPEAT(k) REPEAT(l) REPEAT(m) a[i] = a[i] * a[i] + 1;
  }
}
