// Sanitizers report an overrun in a loop that the plugin would transform, and nothing before it.
// RUN: %clang -Rpass=lanewise -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=PLAIN

// The runtimes are GCC's, which come with the cross compiler and have the same interface as clang's.
// GCC's linker breaks the instruction that tags the address of a global.
// DEFINE: %{sanitizer} =
// DEFINE: %{check} = %clang -fsanitize=%{sanitizer} -mllvm -hwasan-globals=0 -c %s -o %t.o \
// DEFINE:   && aarch64-linux-gnu-gcc -fsanitize=%{sanitizer} %t.o -o %t \
// DEFINE:   && not env ASAN_OPTIONS=symbolize=0:detect_leaks=0 HWASAN_OPTIONS=symbolize=0:random_tags=0 \
// DEFINE:     %run-512 %t 2>&1 | FileCheck %s
// REDEFINE: %{sanitizer} = address
// RUN: %{check} -DERROR="AddressSanitizer: heap-buffer-overflow"
// REDEFINE: %{sanitizer} = hwaddress
// RUN: %{check} -DERROR="HWAddressSanitizer: tag-mismatch"
// CHECK-NOT: Sanitizer
// CHECK: all correct calls are done
// CHECK: ERROR: [[ERROR]]
// CHECK-NEXT: READ of size 4
#include <stdio.h>
#include <stdlib.h>

[[gnu::noinline]] void add_index(int *a, int n) {
  // PLAIN: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} masked
  for (int i = 0; i < n; i++) a[i] += i;
}

[[gnu::noinline]] int find(const int *a, int bound, int wanted) {
  // PLAIN: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (int i = 0; i < bound; i++)
    if (a[i] == wanted) return i;
  return -1;
}

[[clang::optnone]] int main(void) {
  for (int n = 1; n < 70; n++) {
    int *a = calloc(n, sizeof *a);
    add_index(a, n);
    // Reading ahead of the match would leave the buffer.
    if (find(a, 1000, n - 1) != n - 1) return 1;
    free(a);
  }
  fputs("all correct calls are done\n", stderr);
  add_index(calloc(34, sizeof(int)), 35);
}
