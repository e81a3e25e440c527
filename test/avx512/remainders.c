// With the option `avx512`, remainders on x86-64 run under `k` registers. The same IR, lowered for any x86-64 core,
// gives the results of scalar code, on buffers that end at an unmapped page.
// DEFINE: %{cpu} = znver4
// DEFINE: %{clang} = clang -march=%{cpu} -O3 -fno-caret-diagnostics -fpass-plugin=%plugin
// DEFINE: %{check} = env LANEWISE=avx512,ignore-cost %{clang} -Rpass=lanewise -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s \
// DEFINE:   && llc %t.ll -o - | FileCheck %s --check-prefix=ASM \
// DEFINE:   && sed 's/"t[a-z]*-\(cpu\|features\)"="[^"]*"//g' %t.ll | clang -xir - -o %t && %t | diff - %t.expected
// RUN: clang -O0 %s -o %t.scalar && %t.scalar > %t.expected
// RUN: %{check}
// REDEFINE: %{cpu} = sapphirerapids
// RUN: %{check}

// Without the option, or without AVX-512, nothing changes.
// RUN: %{clang} -S %s -o %t.s && clang -march=%{cpu} -O3 -S %s -o - | diff - %t.s
// REDEFINE: %{cpu} = haswell
// RUN: env LANEWISE=avx512 %{clang} -S %s -o %t.s && clang -march=%{cpu} -O3 -S %s -o - | diff - %t.s
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

#define KERNEL __attribute__((noinline))

// ASM-LABEL: brighten:
// ASM: vmovdqu8 {{.*}} {%k{{[1-7]}}}
KERNEL void brighten(uint8_t *restrict out, const uint8_t *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: {{.*}} AVX-512 lanes
  for (long i = 0; i < n; i++) out[i] = a[i] > 215 ? 255 : a[i] + 40;
}

// ASM-LABEL: scale:
// ASM: vmovups {{.*}} {%k{{[1-7]}}}
KERNEL void scale(float *out, const uint8_t *a, const int16_t *b, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: {{.*}} overlap check
  for (long i = 0; i < n; i++) out[i] = (a[i] - b[i]) * 0.25f;
}

// ASM-LABEL: largest:
// ASM: {%k{{[1-7]}}}
KERNEL int largest(const int16_t *a, long n) {
  int best = -40000;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized remainder: {{.*}} reduction
  for (long i = 0; i < n; i++) best = a[i] > best ? a[i] : best;
  return best;
}

enum { PAGE = 4096 };

__attribute__((optnone, noinline)) int main(void) {
  uint8_t *ends[4];
  for (int buffer = 0; buffer < 4; buffer++) {
    ends[buffer] = (uint8_t *)mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    mprotect(ends[buffer], PAGE, PROT_NONE);
    for (int i = 1; i <= PAGE; i++) ends[buffer][-i] = i * i * 37 / 5 + buffer;
  }
  for (long n = 0; n < 600; n++) {
    brighten(ends[0] - n, ends[1] - n, n);
    scale((float *)ends[2] - n, ends[0] - n, (int16_t *)ends[3] - n, n);
    uint32_t hash = largest((int16_t *)ends[3] - n, n);
    for (int i = 1; i <= PAGE; i++) hash = hash * 31 + ends[0][-i] + 7 * ends[2][-i];
    printf("%ld %u\n", n, hash);
  }
}
