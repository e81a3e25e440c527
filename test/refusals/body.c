// Loops whose body has no vector form. Each stays byte-identical, with a remark that says why.
// RUN: env LANEWISE=ignore-cost %clang -Rpass-missed=lanewise -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %bare-clang -Rpass-missed=lanewise -c %s -o %t.bare.o
// RUN: cmp %t.o %t.bare.o
typedef int four_ints __attribute__((vector_size(16)));
int opaque(int);

void call(int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it calls 'opaque'; inlining
  for (int i = 0; i < n; i++) a[i] = opaque(a[i]);
}

void volatile_store(volatile int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has a volatile or atomic access
  for (int i = 0; i < n; i++) a[i] = i;
}

void atomic_update(_Atomic int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has a volatile or atomic access
  for (int i = 0; i < n; i++) a[i]++;
}

void long_doubles(long double *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it has a type such as {{.*}} no vector form
  for (int i = 0; i < n; i++) a[i] *= 3;
}

void vectors(four_ints *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it works on vectors already
  for (int i = 0; i < n; i++) a[i] += 1;
}

void jump_into_a_branch(int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: its control flow is irregular
  for (int i = 0; i < n; i++) {
    if (a[i] & 1) goto odd;
  even:
    a[i] = a[i] / 3;
  odd:
    a[i] = a[i] - 7;
    if (a[i] > 100) goto even;
  }
}
