// Stands in for TSan's runtime, and checks which elements thread_sanitizer.c reports to it.
#include <assert.h>

void negatives(int *restrict out, const int *a, int n);
int find(const int *a, int n, int wanted);

enum { MOST = 70 };
static int a[MOST], out[MOST];
static char read[MOST], written[MOST];

void __tsan_init(void) {}
void __tsan_func_entry(void *caller) {}
void __tsan_func_exit(void) {}
void __tsan_read4(int *element) { read[element - a] = 1; }
void __tsan_write4(int *element) { written[element - out] = 1; }

static void reset(void) {
  for (int i = 0; i < MOST; i++) a[i] = i % 2 ? -i : i, read[i] = written[i] = 0;
}

int main(void) {
  for (int n = 0; n < MOST; n++) {
    reset();
    negatives(out, a, n);
    for (int i = 0; i < MOST; i++) assert(read[i] == (i < n) && written[i] == (i < n / 2));
    reset();
    assert(find(a, MOST, a[n]) == n);
    for (int i = 0; i < MOST; i++) assert(read[i] == (i <= n) && !written[i]);
  }
}
