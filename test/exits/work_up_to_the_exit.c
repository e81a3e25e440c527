// Stores and reductions cover exactly the iterations that the scalar loop runs.
// RUN: %check-run %s --options=ignore-cost | FileCheck %s
#include "Inputs/text.h"

__attribute__((cold)) void report(long position);
#if defined(DRIVER)
void report(long position) { KEEP(position); }
#endif

void store_before(char *out, const char *a);
void store_after(char *restrict out, const char *a, long n);
uint32_t sum_until_zero(const char *a);
long filter_until(char *restrict out, const char *a, long n);
void rare_call(char *restrict out, const char *a, long n);

#if defined(DRIVER)
void drive(int n) {
  store_before(bytes(n + 1), text(n));
  store_after(bytes(n), text_with(n, '!'), n);
  KEEP(sum_until_zero(text(n)));
  KEEP(filter_until(bytes(n), text_with(n, '!'), n));
  rare_call(bytes(n), text_with(n, '!'), n);
}
#else
void store_before(char *out, const char *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  while ((*out++ = *a++)) continue;
}

void store_after(char *restrict out, const char *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (long i = 0; i < n && a[i] != '!'; i++) out[i] = a[i] - 32;
}

uint32_t sum_until_zero(const char *a) {
  uint32_t total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit{{.*}} reduction
  while (*a) total += *a++;
  return total;
}

long filter_until(char *restrict out, const char *a, long n) {
  long count = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit{{.*}} compact
  for (long i = 0; i < n && a[i] != '!'; i++)
    if (a[i] > 'm') out[count++] = a[i];
  return count;
}

void rare_call(char *restrict out, const char *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} rare scalar path
  for (long i = 0; i < n; i++) {
    if (a[i] == '!') report(i);
    out[i] = a[i] - 32;
  }
}
#endif
