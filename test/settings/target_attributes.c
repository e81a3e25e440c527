// Each function gets the instructions of its own target, whatever came before it in the module.
// RUN: %clang -mcpu=generic -S %s -o - | FileCheck %s
// RUN: %clang -mcpu=generic -c %s -o %t.o && %link -mcpu=generic %t.o -o %t
// RUN: %run-256 %t sve sve2
// RUN: qemu-aarch64 -cpu a64fx %t sve
// RUN: qemu-aarch64 -cpu cortex-a53 %t
#include <stdint.h>

#define AVERAGE(name) \
  [[gnu::noinline]] void name(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) { \
    for (int i = 0; i < n; i++) out[i] = (a[i] + b[i] + 1) >> 1; \
  }

// CHECK-LABEL: {{^}}with_sve2:
// CHECK-DAG: whilelo
// CHECK-DAG: urhadd z
[[gnu::target("cpu=neoverse-v2")]] AVERAGE(with_sve2)

// CHECK-LABEL: {{^}}with_neon:
// CHECK-NOT: {{[ {]z[0-9]|whilelo}}
AVERAGE(with_neon)

// CHECK-LABEL: {{^}}with_sve:
// CHECK-NOT: urhadd z
// CHECK: whilelo
// CHECK-NOT: urhadd z
[[gnu::target("+sve")]] AVERAGE(with_sve)

// CHECK-LABEL: {{^}}with_sve_removed:
// CHECK-NOT: {{[ {]z[0-9]|whilelo}}
[[gnu::target("cpu=neoverse-v2+nosve")]] AVERAGE(with_sve_removed)

// CHECK-LABEL: {{^}}without_vectors:
// CHECK-NOT: {{[ {][vzq][0-9]}}
[[gnu::target("+nofp")]] AVERAGE(without_vectors)

// CHECK-LABEL: {{^}}main:
// Each argument names an extension that the core has.
[[clang::optnone]] int main(int count, char **arguments) {
  __typeof__(with_neon) *functions[] = {without_vectors, with_neon, with_sve, with_sve2};
  uint8_t a[150], b[150];
  for (int i = 0; i < 150; i++) a[i] = i * 37, b[i] = i * i;
  for (int f = 0; f <= count; f++)
    for (int n = 0; n < 150; n++) {
      uint8_t out[150] = {0};
      functions[f](out, a, b, n);
      for (int i = 0; i < 150; i++)
        if (out[i] != (i < n ? (a[i] + b[i] + 1) / 2 : 0)) return 1;
    }
}
