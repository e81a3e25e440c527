// Finds the highest score, the first one on a tie, as in classifiers and greedy decoding.
#include "kernel.h"

size_t kernel(const float *scores, size_t count);

#if defined(DRIVER)
void drive(int n) {
  // Some sizes have ties, zeros of both signs or a NaN.
  float *scores = f32s(n);
  if (n > 64 && n < 1000) {
    for (int i = 0; i < n; i++) scores[i] = below(8) ? -1.0f - below(4) : below(2) ? 0.0f : -0.0f;
    if (n % 3 == 0) scores[n % 2 ? 0 : below(n)] = __builtin_nanf("");
  }
  size_t at;
  read_only(scores);
  TIMED(at = kernel(scores, n));
  KEEP(at);
}
#else
size_t kernel(const float *scores, size_t count) {
  size_t at = 0;
  for (size_t i = 1; i < count; i++)
    if (scores[i] > scores[at]) at = i;
  return at;
}
#endif
