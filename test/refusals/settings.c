// Refusals that come from the flags, the target or the cost, and not from what the loop computes.
// DEFINE: %{missed} = %clang -Rpass-missed=lanewise -S %s -o /dev/null
// RUN: %{missed} -fno-vectorize 2>&1 | FileCheck %s -DWHY="a pragma or flag turns vectorization off"
// RUN: %{missed} -fsanitize=address 2>&1 | FileCheck %s -DWHY="a sanitizer must see each access"
// RUN: env LANEWISE=limit=0 %{missed} 2>&1 | FileCheck %s -DWHY="the option 'limit' is reached"
// RUN: env LANEWISE=form=tail,no-tail %{missed} 2>&1 \
// RUN:   | FileCheck %s -DWHY="a pragma or an option leaves its main loop to LLVM"
// RUN: env LANEWISE=vectors=sve %{missed} -mcpu=neoverse-n1 2>&1 \
// RUN:   | FileCheck %s -DWHY="this target has no vector instruction for part of it"
// RUN: %{missed} -mcpu=neoverse-n1 2>&1 | FileCheck %s -DWHY="LLVM's own vectorizer does as well"
// RUN: %{missed} -Os 2>&1 | FileCheck %s -DWHY="it needs run-time checks and a scalar copy"
// RUN: %{missed} -DATTRIBUTES='[[gnu::cold]]' -std=c23 2>&1 | FileCheck %s -DWHY="its function is cold"
#ifdef ATTRIBUTES
ATTRIBUTES
#endif
void increment(int *out, const int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not vectorized: [[WHY]]
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}
