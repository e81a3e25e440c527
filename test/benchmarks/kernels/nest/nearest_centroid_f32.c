// Labels each 3-D point with its nearest centroid: the assignment step of k-means and of colour quantization.
#include "kernel.h"
#include <float.h>

typedef struct { float x, y, z; } vec3;
void kernel(int *labels, const vec3 *points, int n, const vec3 *centroids, int k);

#if defined(DRIVER)
void drive(int n) {
  int count = n > 600 ? n / 4 : n, k = n == 65 ? 0 : 5 + 2 * (n % 5);
  int *labels = INTS(int, count);
  vec3 *points = (vec3 *)f32s(3 * count), *centroids = (vec3 *)f32s(3 * k);
  if (n == 66) centroids[3] = centroids[1];
  TIMED(kernel(labels, points, count, centroids, k));
}
#else
void kernel(int *labels, const vec3 *points, int n, const vec3 *centroids, int k) {
  for (int i = 0; i < n; i++) {
    float best = FLT_MAX;
    int label = 0;
    for (int c = 0; c < k; c++) {
      float dx = points[i].x - centroids[c].x;
      float dy = points[i].y - centroids[c].y;
      float dz = points[i].z - centroids[c].z;
      float d = dx * dx + dy * dy + dz * dz;
      if (d < best) {
        best = d;
        label = c;
      }
    }
    labels[i] = label;
  }
}
#endif
