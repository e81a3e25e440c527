// LLVM 22 merges a select into a masked load, and then forgets to extend the select's other value.
// RUN: %check-run %s --options=ignore-cost,vectors=sve,form=main | FileCheck %s
#include "kernel.h"

void pick(int32_t *restrict out, const int64_t *a, const int64_t *b, const int32_t *narrow, long n);

#if defined(DRIVER)
void drive(int n) {
  int64_t *a = INTS(int64_t, n), *b = INTS(int64_t, n);
  for (int i = 0; i < n; i += 2) a[i] = b[i];
  pick(INTS(int32_t, n), a, b, INTS(int32_t, n), n);
}
#else
void pick(int32_t *restrict out, const int64_t *a, const int64_t *b, const int32_t *narrow, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    int32_t value = a[i] == b[i] ? narrow[i] : (int32_t)a[i];
    out[i] = value > 0 ? value : 0;
  }
}
#endif
