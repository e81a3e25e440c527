// Each wrong kernel below, present only in the optimized build, must fail the check.
// RUN: %check-run %s
// RUN: not %check-run %s -DFAULT='if (n == 33) out[32]++' 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %check-run %s -DFAULT='if (n == 33) out[32]++' --big-endian 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %check-run %s -DFAULT='if (vector_bytes() == 256) out[0]++' 2>&1 | FileCheck %s --check-prefix=LONG
// RUN: not %check-run %s -DFAULT='(void)in[n]' 2>&1 | FileCheck %s --check-prefix=AFTER
// RUN: not %check-run %s -DFAULT='(void)in[-1]' 2>&1 | FileCheck %s --check-prefix=BEFORE
// RUN: not %check-run %s -DFAULT='if (n) in[0] = in[0]' 2>&1 | FileCheck %s --check-prefix=READ-ONLY
// RUN: not %check-run %s -DFAULT='if (TAGGED(in)) (void)in[n + 16]' 2>&1 | FileCheck %s --check-prefix=TAG
// RUN: not %check-run %s -DFAULT='if (TAGGED(in)) (void)in[n + 16]' --big-endian 2>&1 | FileCheck %s --check-prefix=TAG
// WRONG: differs from -O0 {{.*}} n=33,
// LONG: differs from -O0 on {{.*}}length=256
// AFTER: n=0, buffers ending at a guard page
// BEFORE: n=0, buffers starting at a guard page
// READ-ONLY: n=1, buffers ending at a guard page
// TAG: n=0, buffers tagged
#include "kernel.h"

void copy(volatile uint8_t *out, volatile uint8_t *in, int n);

#ifdef DRIVER
void drive(int n) {
  uint8_t *in = bytes(n);
  read_only(in);
  copy(bytes(n + 1), in, n);
}
#else
#define TAGGED(pointer) ((uintptr_t)(pointer) >> 56)
#define vector_bytes() ({ long count; __asm__("cntb %0" : "=r"(count)); count; })

void copy(volatile uint8_t *out, volatile uint8_t *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i];
#if defined(FAULT) && defined(__OPTIMIZE__)
  FAULT;
#endif
}
#endif
