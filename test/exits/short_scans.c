// Scans that are likely to end at once stay scalar.
// RUN: %clang -Rpass=lanewise -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s
void token(const char *start, const char *end);

void chained(const char *a) {
  while (*a) {
    const char *start = a;
    // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it can leave early, and each scan starts where the last one ended
    while (*a > ' ') a++;
    token(start, a++);
  }
}

#define FIND(odds)                                                        \
  for (long i = 0; i < n; i++)                                            \
    if (__builtin_expect_with_probability(a[i] == 7, 1, odds)) return i;  \
  return -1

long weighted_as_short(const char *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it would not be faster
  FIND(0.5);
}

long weighted_as_long(const char *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  FIND(0.005);
}
