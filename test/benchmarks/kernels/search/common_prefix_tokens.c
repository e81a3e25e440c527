// Counts the leading tokens that a prompt shares with a cached one, as in language-model servers.
#include "kernel.h"

unsigned kernel(const int32_t *restrict cached, unsigned cached_count, const int32_t *restrict prompt, unsigned prompt_count);

#if defined(DRIVER)
void drive(int n) {
  // The sequences agree on n tokens; in one pair of four the cached one ends there.
  unsigned cached_count = below(4) ? n + 1 + below(16) : n, prompt_count = n + 1 + below(16), shared;
  int32_t *cached = INTS(int32_t, cached_count), *prompt = INTS(int32_t, n + 1);
  for (int i = 0; i < n; i++) cached[i] = prompt[i] = below(50000);
  if (cached_count > (unsigned)n) prompt[n] = cached[n] ^ 1 << below(16);
  read_only(cached), read_only(prompt);
  TIMED(shared = kernel(cached, cached_count, prompt, prompt_count));
  KEEP(shared);
}
#else
unsigned kernel(const int32_t *restrict cached, unsigned cached_count, const int32_t *restrict prompt, unsigned prompt_count) {
  unsigned i = 0;
  while (i < cached_count && i < prompt_count && cached[i] == prompt[i]) i++;
  return i;
}
#endif
