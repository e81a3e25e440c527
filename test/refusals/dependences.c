// Loops whose iterations need each other. Each stays byte-identical, with a remark that says why.
// RUN: env LANEWISE=ignore-cost %clang -Rpass-missed=lanewise -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %bare-clang -Rpass-missed=lanewise -c %s -o %t.bare.o
// RUN: cmp %t.o %t.bare.o

unsigned table_walk(const unsigned *a, const unsigned *table, unsigned state, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: each iteration needs a value that the one before computes
  for (int i = 0; i < n; i++) state = table[(state ^ a[i]) & 255] ^ state >> 8;
  return state;
}

void through_memory(int *a, const int *restrict wanted, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: an iteration depends, through memory, on one that comes just before it
  for (int i = 0; i < n; i++)
    if (wanted[i]) a[i + 1] = a[i] * a[i];
}

void unknown_extent(int *out, const int *table, const long *index, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: a store may overlap an access whose extent is unknown; 'restrict'
  for (int i = 0; i < n; i++) out[i] = table[index[i]];
}

void uncounted(unsigned *out) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: its number of iterations cannot be computed
  for (unsigned long i = 0; ; i++) out[i] = i;
}

void exit_in_nest(float *restrict out, const float *a, unsigned long n, unsigned long steps) {
  // CHECK: :[[@LINE+1]]:{{.*}} outer loop not vectorized: it can leave early and has an inner loop
  for (unsigned long i = 0; i < n; i++) {
    float x = a[i];
    unsigned long k = 0;
    do x = a[(int)x];
    while (++k < steps);
    if (x > 100) break;
    out[i] = x;
  }
}

void wrapping_index(unsigned *restrict out, const unsigned *a, unsigned n) {
  // CHECK: :[[@LINE+1]]:{{.*}} outer loop not vectorized: an index may wrap around
  for (unsigned i = 0; i < n; i++) {
    unsigned state = 0;
    for (unsigned k = 0; k * k < n; k++) state = state * state + a[i + k];
    out[i] = state;
  }
}
