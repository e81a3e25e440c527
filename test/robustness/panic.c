// An internal failure before the first change leaves the function as it was, and warns once.
// RUN: env LANEWISE"="panic %clang -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=Lanewise
// RUN: %bare-clang -S %s -o - | diff - %t.s
// Under `verify`, as in every other test, it is an error.
// RUN: not env LANEWISE=panic %clang -S %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: warning: Lanewise failed in 'first' ({{.*}}). This is a bug in Lanewise, not in LLVM: please report it to the Lanewise project{{.*}}left as it was
// ERROR: error: Lanewise failed in 'first'
void first(int *restrict a, const int *b, long n) {
  for (long i = 0; i < n; i++) a[i] += b[i];
}

void second(int *restrict a, const int *b, long n) {
  for (long i = 0; i < n; i++) a[i] -= b[i];
}
