// Inlined copies of a loop share one refusal, which names a callee as the source does.
// RUN: %clang -Rpass-missed=lanewise -S %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=remark
namespace audio {
void play(int sample);
}

static inline void play_all(const int *a, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: loop not vectorized: it calls 'audio::play(int)'
  for (long i = 0; i < n; i++) audio::play(a[i]);
}

void left(const int *a, long n) { play_all(a, n); }
void right(const int *a, long n) { play_all(a + n, n); }
