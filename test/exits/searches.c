// Searches read ahead only with loads that cannot fault, since a bound says nothing of the buffer's size.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-v1 | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "Inputs/text.h"

typedef struct {
  uint32_t key, value;
} Entry;

long find(const char *a, char wanted, long n);
const char *until_either(const char *a, char wanted);
long find_last(const char *a, char wanted, long n);
int compare(const char *a, const char *b);
long several_exits(const char *a, long n);
uint32_t look_up(const Entry *entries, uint32_t key, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(find(text_with(n, '!'), '!', n + 1000 * (n > 0)));
  KEEP(find(text(n), '!', n));
  char *line = text_with(n, '!');
  KEEP(until_either(line, '!') - line);
  KEEP(find_last(text_with(n, '!'), '!', n));
  char *copy = bytes(n + 1);
  for (int i = 0; i <= n; i++) copy[i] = line[i] | 0x40;
  KEEP(compare(line, copy));
  KEEP(several_exits(text_with(n, "!?a"[n % 3]), n));
  Entry *entries = INTS(Entry, n);
  KEEP(look_up(entries, n ? entries[below(n)].key : 0, n));
}
#else
// ASM-LABEL: find:
// ASM: {{ld[nf]f1b}}
// ASM: rdffr
long find(const char *a, char wanted, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: scans{{.*}} early exit
  for (long i = 0; i < n; i++)
    if (a[i] == wanted) return i;
  return -1;
}

// ASM-LABEL: until_either:
// ASM: {{ld[nf]f1b}}
const char *until_either(const char *a, char wanted) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  while (*a && *a != wanted) a++;
  return a;
}

long find_last(const char *a, char wanted, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = n - 1; i >= 0; i--)
    if (a[i] == wanted) return i;
  return -1;
}

int compare(const char *a, const char *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  while (*a && *a == *b) a++, b++;
  return *a - *b;
}

long several_exits(const char *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = 0; i < n; i++) {
    if (a[i] == '!') return i;
    if (a[i] == '?') return -i;
  }
  return n;
}

uint32_t look_up(const Entry *entries, uint32_t key, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = 0; i < n; i++)
    if (entries[i].key == key) return entries[i].value;
  return 0;
}
#endif
