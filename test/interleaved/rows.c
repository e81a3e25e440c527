// Structures that are not neighbours: one for all lanes is replicated, and one for each lane is loaded by lane or
// transposed.
// RUN: %check-run %s --options=ignore-cost,form=main,vectors=neon | FileCheck %s
// RUN: %check-run %s --options=ignore-cost,form=main,vectors=neon --big-endian | FileCheck %s
// RUN: %check-run %s --options= --cpu neoverse-n1
// RUN: %clang -S %s -o - | FileCheck %s --check-prefix=ASM
#include "kernel.h"

typedef struct { float x, y, z; } Point;

void spread(float *restrict out, const float *x, const float *y, const float *z, const Point *sites, long n, long count);
void lengths(float *restrict out, const Point *points, const int *index, long n);
void cubics(float *restrict out, const float *pieces, const int *index, const float *t, long n);
void interpolate(int16_t *restrict out, const int16_t *table, const uint16_t *phase, long n);

#if defined(DRIVER)
void drive(int n) {
  int *index = INTS(int, n);
  for (int i = 0; i < n; i++) index[i] = below(10);
  spread(f32s(n), f32s(n), f32s(n), f32s(n), (Point *)f32s(15), n, 5);
  lengths(f32s(n), (Point *)f32s(30), index, n);
  cubics(f32s(n), f32s(40), index, f32s(n), n);
  interpolate(INTS(int16_t, n), INTS(int16_t, 257), INTS(uint16_t, n), n);
}
#else
// ASM-LABEL: spread:
// ASM: ld3r { v
void spread(float *restrict out, const float *x, const float *y, const float *z, const Point *sites, long n, long count) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized outer loop:{{.*}} replicating load
  for (long i = 0; i < n; i++) {
    float total = 0;
    for (long j = 0; j < count; j++) {
      float dx = x[i] - sites[j].x, dy = y[i] - sites[j].y, dz = z[i] - sites[j].z;
      total += dx * dx + dy * dy + dz * dz;
    }
    out[i] = total;
  }
}

// ASM-LABEL: lengths:
// ASM: ld3 { v{{.*}}.s }[3]
void lengths(float *restrict out, const Point *points, const int *index, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} single-lane load
  for (long i = 0; i < n; i++) {
    Point p = points[index[i]];
    float square = p.x * p.x + p.y * p.y + p.z * p.z;
    out[i] = ((square * 0.3f + 1) * square + 2) * square + p.x * p.y;
  }
}

// ASM-LABEL: cubics:
// ASM: ldr q{{[0-9]+}}, [x1, x
// ASM: uzp1
void cubics(float *restrict out, const float *pieces, const int *index, const float *t, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    const float *c = pieces + 4 * index[i];
    out[i] = ((c[3] * t[i] + c[2]) * t[i] + c[1]) * t[i] + c[0];
  }
}

void interpolate(int16_t *restrict out, const int16_t *table, const uint16_t *phase, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (long i = 0; i < n; i++) {
    int at = phase[i] >> 8;
    out[i] = table[at] + ((table[at + 1] - table[at]) * (phase[i] & 255) >> 8);
  }
}
#endif
