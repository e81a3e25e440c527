// lanewise-tail takes the remainders of IR that LLVM vectorized without the plugin.
// RUN: %bare-clang -gline-tables-only -fno-unroll-loops -mllvm -epilogue-vectorization-force-VF=4 \
// RUN:   -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --check-prefix=BEFORE < %t.ll
// RUN: env LANEWISE=ignore-cost %opt -passes=lanewise-tail,simplifycfg -pass-remarks=lanewise -S %t.ll -o %t.after.ll \
// RUN:   2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=AFTER < %t.after.ll

// DEFINE: %{link} = %bare-clang -O1 -fno-builtin -fuse-ld=lld -static -Wl,--wrap=memset \
// DEFINE:   %S/../harness/harness.c %S/../harness/inputs.c %t.driver.o
// RUN: %bare-clang -O0 -DDRIVER -c %s -o %t.driver.o
// RUN: %{link} %s -o %t.scalar && %run %t.scalar > %t.expected
// RUN: %{link} %t.after.ll -o %t.masked && %run %t.masked | diff %t.expected -

// The same remainders inside clang's pipeline, at every vector length.
// RUN: %check-run %s --options=form=tail,ignore-cost | FileCheck %s --check-prefix=PIPELINE
// PIPELINE-COUNT-3: vectorized remainder
#include "kernel.h"

void disjoint(uint16_t *restrict out, const uint16_t *a, int n);
void may_overlap(uint16_t *out, const uint16_t *a, int n);
uint32_t sum(const uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  uint16_t *a = INTS(uint16_t, n + 200);
  disjoint(INTS(uint16_t, n), INTS(uint16_t, n), n);
  for (int distance = 0; distance < 200; distance += 1 + distance / 2) may_overlap(a + distance, a, n);
  KEEP(sum(INTS(uint32_t, n), n));
}
#else
// BEFORE-LABEL: @disjoint(
// BEFORE: store <4 x i16>
// BEFORE: store i16
// AFTER-LABEL: @disjoint(
// AFTER-NOT: store {{<4 x i16>|i16}}
// AFTER: @llvm.masked.store
// AFTER-NOT: store {{<4 x i16>|i16}}
void disjoint(uint16_t *restrict out, const uint16_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: one masked step
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

// Where LLVM's overlap check fails, its remainder runs every iteration: it needs a loop and a check of its own.
// AFTER-LABEL: @may_overlap(
// AFTER-DAG: @llvm.masked.store
// AFTER-DAG: store i16
void may_overlap(uint16_t *out, const uint16_t *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: masked loop {{.*}} overlap check
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

// AFTER-LABEL: @sum(
// AFTER: @llvm.masked.load
uint32_t sum(const uint32_t *a, int n) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: {{.*}} reduction
  for (int i = 0; i < n; i++) total += a[i];
  return total;
}
#endif
