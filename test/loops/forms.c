// Each of the three forms can be forced, with either kind of vector. A main loop is the usual choice.
// RUN: %check-run %s --options= --options=form=main,vectors=neon,ignore-cost --options=form=main,vectors=sve \
// RUN:   --options=form=whole --options=form=tail | FileCheck %s
// CHECK:      vectorized loop: main loop of {{.*}}, masked remainder
// CHECK-NEXT: vectorized loop: main loop of {{[0-9]+}} NEON lanes
// CHECK-NEXT: vectorized loop: main loop of {{[0-9]+}} x vscale SVE lanes
// CHECK-NEXT: vectorized loop: masked loop of
// CHECK-NEXT: vectorized remainder: {{.*}}masked

// RUN: env LANEWISE=form=main %clang -S %s -o - | FileCheck %s --check-prefix=MAIN --implicit-check-not='str w'
// MAIN-DAG: whilelo
// MAIN-DAG: st1w {{.*}}, p{{[0-9]+}}, [

// RUN: env LANEWISE=form=whole %clang -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=WHOLE --implicit-check-not='{{ store }}'
// RUN: %clang -Os -S -emit-llvm %s -o - | FileCheck %s --check-prefix=WHOLE --implicit-check-not='{{ store }}'
// WHOLE: @llvm.masked.load
// WHOLE: @llvm.masked.store
// WHOLE: br i1 {{.*}} !llvm.loop

// RUN: %check-run %s -Os | FileCheck %s --check-prefix=SMALL
// SMALL: vectorized loop: masked loop of
#include "kernel.h"

void add(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, int n);

#if defined(DRIVER)
void drive(int n) {
  add(INTS(uint32_t, n), INTS(uint32_t, n), INTS(uint32_t, n), n);
}
#else
void add(uint32_t *restrict out, const uint32_t *a, const uint32_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] + b[i];
}
#endif
