// The standard algorithms, as libstdc++ writes them. Their remarks point into its headers, so the log names them.
// RUN: %check-run %s --options=ignore-cost -std=c++20 | FileCheck %s
// RUN: env LANEWISE=ignore-cost LANEWISE_LOG=info %clang -std=c++20 -S %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=LOG
#include "kernel.h"

long find(const int *a, long n, int wanted);
long find_if(const int *a, long n, int floor);
long any_of(const int *a, long n, int floor);
long mismatch(const int *a, long n, const int *b);
long equal(const float *a, long n, const float *b);
long copy_if(const int *a, long n, int *out);
long min_element(const int *a, long n);
long max_element(const float *a, long n);
long unique(int *a, long n);
long range_for(const int *a, long n, int floor);

#if defined(DRIVER)
void drive(int n) {
  int *a = INTS(int, n), *b = INTS(int, n);
  float *x = f32s(n), *y = f32s(n);
  for (int i = 0, same = below(2 * n + 1); i < n && i < same; i++) b[i] = a[i], y[i] = x[i];
  KEEP(find(a, n, n ? a[below(n)] : 0));
  KEEP(find_if(a, n, INT32_MAX / 64 * 63));
  KEEP(any_of(a, n, INT32_MAX / 64 * 63));
  KEEP(mismatch(a, n, b));
  KEEP(equal(x, n, y));
  KEEP(copy_if(a, n, INTS(int, n)));
  KEEP(min_element(a, n));
  KEEP(max_element(whole_f32s(n), n));
  KEEP(range_for(a, n, INT32_MAX / 64 * 63));
  for (int i = 0; i < n; i++) b[i] &= 1;
  KEEP(unique(b, n));
}
#else
#include <algorithm>
#include <span>

// LOG: 4find{{.*}}: vectorized loop:{{.*}} early exit
long find(const int *a, long n, int wanted) {
  return std::find(a, a + n, wanted) - a;
}

// LOG: 7find_if{{.*}}: vectorized loop:{{.*}} early exit
long find_if(const int *a, long n, int floor) {
  return std::find_if(a, a + n, [=](int x) { return x > floor; }) - a;
}

// LOG: 6any_of{{.*}}: vectorized loop:{{.*}} early exit
long any_of(const int *a, long n, int floor) {
  return std::any_of(a, a + n, [=](int x) { return x > floor; });
}

// LOG: 8mismatch{{.*}}: vectorized loop:{{.*}} early exit
long mismatch(const int *a, long n, const int *b) {
  return std::mismatch(a, a + n, b).first - a;
}

// LOG: 5equal{{.*}}: vectorized loop:{{.*}} early exit
long equal(const float *a, long n, const float *b) {
  return std::equal(a, a + n, b);
}

// LOG: 7copy_if{{.*}}: vectorized loop:{{.*}} compact
long copy_if(const int *a, long n, int *out) {
  return std::copy_if(a, a + n, out, [](int x) { return x > 0; }) - out;
}

// LOG: 11min_element{{.*}}: vectorized loop:{{.*}} position of an extreme
long min_element(const int *a, long n) {
  return std::min_element(a, a + n) - a;
}

// LOG: 11max_element{{.*}}: vectorized loop:{{.*}} position of an extreme
long max_element(const float *a, long n) {
  return std::max_element(a, a + n) - a;
}

// LOG: 6unique{{.*}}: vectorized loop:{{.*}} compact
long unique(int *a, long n) {
  return std::unique(a, a + n) - a;
}

long range_for(const int *a, long n, int floor) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} early exit
  for (int x : std::span(a, n))
    if (x > floor) return x;
  return 0;
}
#endif
