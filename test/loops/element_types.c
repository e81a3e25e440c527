// Every integer and float type has masked lanes of its own size, and sizes mix in one loop.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: env LANEWISE=form=whole,ignore-cost %clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// CHECK-COUNT-8: vectorized loop
// IR: @llvm.masked.store.nxv{{[0-9]+}}i8
// IR: @llvm.masked.store.nxv{{[0-9]+}}i16
// IR: @llvm.masked.store.nxv{{[0-9]+}}i32
// IR: @llvm.masked.store.nxv{{[0-9]+}}i64
// IR: @llvm.masked.store.nxv{{[0-9]+}}f16
// IR: @llvm.masked.store.nxv{{[0-9]+}}f32
// IR: @llvm.masked.store.nxv{{[0-9]+}}f64
#include "kernel.h"

#define EACH_TYPE(X) X(uint8_t) X(uint16_t) X(uint32_t) X(uint64_t) X(_Float16) X(float) X(double)
#define SUBTRACT(type) void subtract_##type(type *restrict out, const type *a, int n)

void mixed(double *restrict out, const int8_t *a, const uint16_t *b, const float *c, int n);

#if defined(DRIVER)
#define CALL(type)                                  \
  {                                                 \
    SUBTRACT(type);                                 \
    type *out = INTS(type, n), *a = INTS(type, n);  \
    for (int i = 0; i < n; i++) a[i] = below(200);  \
    subtract_##type(out, a, n);                     \
  }
void drive(int n) {
  EACH_TYPE(CALL)
  mixed(f64s(n), bytes(n), INTS(uint16_t, n), f32s(n), n);
}
#else
#define DEFINE(type) SUBTRACT(type) { for (int i = 0; i < n; i++) out[i] = 100 - a[i]; }
EACH_TYPE(DEFINE)

void mixed(double *restrict out, const int8_t *a, const uint16_t *b, const float *c, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] + b[i]) * c[i];
}
#endif
