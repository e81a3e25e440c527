// A test on one byte becomes a set for match, or a table for tbl.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --big-endian | FileCheck %s
// RUN: %check-run %s --options=ignore-cost --cpu neoverse-v1 | FileCheck %s --check-prefix=SVE1
// SVE1-COUNT-2: vectorized loop:{{.*}} early exit
// RUN: env LANEWISE=ignore-cost %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "Inputs/text.h"

long until_delimiter(const char *a);
long word_length(const char *a);

#if defined(DRIVER)
void drive(int n) {
  KEEP(until_delimiter(text_with(n, ",;(){}"[n % 6])));
  KEEP(word_length(text_with(n, random_bits())));
}
#else
// ASM-LABEL: until_delimiter:
// ASM: match p
long until_delimiter(const char *a) {
  long i = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} match
  while (a[i] && a[i] != ',' && a[i] != ';' && a[i] != '(' && a[i] != ')' && a[i] != '{' && a[i] != '}') i++;
  return i;
}

static const uint8_t in_word[256] = {['0' ... '9'] = 1, ['A' ... 'Z'] = 1, ['_'] = 1, ['a' ... 'z'] = 1};

// ASM-LABEL: word_length:
// ASM: tbl
long word_length(const char *a) {
  long i = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} tbl
  while (in_word[(uint8_t)a[i]]) i++;
  return i;
}
#endif
