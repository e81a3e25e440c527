// One loop, inlined into each kind of function. Only the copy that never runs in streaming mode is transformed.
// RUN: env LANEWISE_LOG=info %clang -mcpu=neoverse-v2+sme -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=': vectorized'
// RUN: %link %t.o -o %t
// RUN: qemu-aarch64 -cpu max,sme_fa64=off,sve-default-vector-length=16,sme-default-vector-length=64 %t
// CHECK: ordinary: vectorized loop:{{.*}} early exit
#include <stdint.h>

[[gnu::always_inline]] static inline int find(const uint8_t *a, int n, uint8_t wanted) __arm_streaming_compatible {
  for (int i = 0; i < n; i++)
    if (a[i] == wanted) return i;
  return -1;
}

#define FIND(name, mode) \
  [[gnu::noinline]] int name(const uint8_t *a, int n, uint8_t wanted) mode { return find(a, n, wanted); }

FIND(streaming, __arm_streaming)
FIND(ordinary, )
FIND(compatible, __arm_streaming_compatible)

[[gnu::noinline]] int compatible_while_streaming(const uint8_t *a, int n, uint8_t wanted) __arm_streaming {
  return compatible(a, n, wanted);
}

[[clang::optnone]] int main(void) {
  uint8_t a[200];
  for (int i = 0; i < 200; i++) a[i] = i;
  for (int wanted = 0; wanted < 200; wanted++) {
    int place = wanted < 150 ? wanted : -1;
    if (ordinary(a, 150, wanted) != place || streaming(a, 150, wanted) != place) return 1;
    if (compatible(a, 150, wanted) != place || compatible_while_streaming(a, 150, wanted) != place) return 1;
  }
}
