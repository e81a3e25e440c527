// What has no vector form stays scalar beside the vectors, where the rest gains enough.
// RUN: %check-run %s --options= --options=ignore-cost | FileCheck %s
// RUN: %check-run %s --options= --big-endian | FileCheck %s
#include "kernel.h"

unsigned mix_and_square(int16_t *restrict out, const int16_t *a, const int16_t *b, long n);
void shaped_filter(float *restrict out, const float *a, long n);
void luma_histogram(int *restrict bins, const uint8_t *rgb, long n);
void weighted_bins(float *restrict bins, const float *x, const float *weight, long n);

#if defined(DRIVER)
void drive(int n) {
  KEEP(mix_and_square(INTS(int16_t, n), INTS(int16_t, n), INTS(int16_t, n), n));
  shaped_filter(f32s(n), f32s(n), n);
  luma_histogram(INTS(int, 256), bytes(3 * n), n);
  weighted_bins(f32s(8), f32s(n), f32s(n), n);
}
#else
unsigned mix_and_square(int16_t *restrict out, const int16_t *a, const int16_t *b, long n) {
  unsigned check = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} serial statement
  for (long i = 0; i < n; i++) {
    int mixed = (a[i] * 3 + b[i] * 5 >> 3) + (a[i] > b[i] ? a[i] >> 2 : b[i] >> 1) - __builtin_abs(a[i] - b[i]) / 7;
    out[i] = mixed > 9000 ? 9000 : mixed < -9000 ? -9000 : mixed;
    check = (check << 1 | check >> 31) + a[i];
  }
  return check;
}

static float shape(float x) { return ((((x * 0.1f + 0.2f) * x + 0.3f) * x + 0.4f) * x + 0.5f) * x; }

void shaped_filter(float *restrict out, const float *a, long n) {
  float last = 0, before = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} serial statement
  for (long i = 0; i < n; i++) {
    float now = shape(shape(shape(a[i]))) - before * 0.5f - last * 0.25f;
    before = last, last = now;
    out[i] = shape(shape(shape(now)));
  }
}

void luma_histogram(int *restrict bins, const uint8_t *rgb, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} histogram
  for (long i = 0; i < n; i++) bins[rgb[3 * i] * 77 + rgb[3 * i + 1] * 150 + rgb[3 * i + 2] * 29 >> 8]++;
}

void weighted_bins(float *restrict bins, const float *x, const float *weight, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} histogram
  for (long i = 0; i < n; i++) {
    int bin = shape(x[i]) * 5 + 4;
    bins[bin < 0 ? 0 : bin > 7 ? 7 : bin] += weight[i];
  }
}
#endif
