// Scores a list of candidate rows, each of 23 quantized features, against one set of weights, as a recommender's last stage does.
#include "kernel.h"

enum { FEATURES = 23 };
void kernel(int32_t *restrict scores, const int8_t *table, const uint32_t *ids, const int8_t *weights, size_t count);

#if defined(DRIVER)
void drive(int n) {
  int32_t *scores = INTS(int32_t, n);
  int8_t *table = bytes(100 * FEATURES), *weights = bytes(FEATURES);
  uint32_t *ids = INTS(uint32_t, n);
  for (int i = 0; i < n; i++) ids[i] = below(100);
  read_only(table), read_only(ids), read_only(weights);
  TIMED(kernel(scores, table, ids, weights, n));
}
#else
void kernel(int32_t *restrict scores, const int8_t *table, const uint32_t *ids, const int8_t *weights, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const int8_t *row = table + (size_t)ids[i] * FEATURES;
    int32_t score = 0;
    for (int k = 0; k < FEATURES; k++) score += row[k] * weights[k];
    scores[i] = score;
  }
}
#endif
