// A gather and a scatter of two lanes, with no arithmetic to pay for them, lose to scalar code.
// RUN: %clang -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -Rpass=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=FORCED
// FORCED: vectorized loop
void shuffle(long *restrict out, const long *a, const long *to, const long *from, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: it would not be faster (modelled speed-up {{[01]\.[0-9]+}})
  for (int i = 0; i < n; i++) out[to[i]] = a[from[from[i]]];
}
