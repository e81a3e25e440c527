// Takes the place of test/harness/harness.c when a kernel is measured: `program ROUNDS TRIPS`.
// Runs each scenario, then each size up to TRIPS, once to warm up and ROUNDS times more.
// Every round prints "round NAME CALLS NANOSECONDS" and makes the meter report.
#include "timed.h"
#include <stdio.h>
#include <stdlib.h>

enum { SLOT = 4 << 20, SLOTS = 48, GAP = 64, REPEATS = 24 };
static _Alignas(4096) uint8_t slots[SLOTS][SLOT];
static unsigned used, calls;
static uint64_t state;
int64_t timed_ticks;

static uint64_t next(void) { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 32; }
uint64_t random_bits(void) {
  uint64_t low = next();
  return low | (low * 0x9e3779b97f4a7c15 & -1ull << 32);
}
uint32_t below(uint32_t bound) { return next() * bound >> 32; }
void keep_bytes(const void *value, size_t size) {}
void read_only(const void *buffer) {}
void start_case(uint32_t seed) { used = 0; }

// A new address each time, so that no call waits on an earlier one's stores.
void *unfilled(size_t size) {
  static size_t cursor;
  if (used == SLOTS || size > SLOT) fputs("too many buffers, or too large a one\n", stderr), exit(2);
  if (cursor + size > SLOT) cursor = 0;
  uint8_t *start = slots[used++] + cursor;
  cursor += (size + GAP + 15) & -16;
  return start;
}

static void call(int n) { used = 0, calls++, drive(n); }

static void report(const char *name, int round) {
  uint64_t hertz;
  __asm__("mrs %0, cntfrq_el0" : "=r"(hertz));
  HINT(125);
  printf("round %s %u %f\n", round ? name : "warm-up", calls, timed_ticks * 1e9 / hertz);
  calls = timed_ticks = 0;
}

#define SCENARIO(name, count) \
  for (int round = 0; round <= rounds; report(name, round++)) \
    for (int i = 0; i < (count); i++)

int main(int argc, char **argv) {
  static const int ranges[] = {8, 24, 50, 100, 200}, steady[] = {3, 7, 12, 19, 31, 45, 77};
  int rounds = atoi(argv[1]), trips = atoi(argv[2]);
  SCENARIO("varied", round ? 200 : 60) call(1 + below(ranges[below(5)]));
  SCENARIO("steady", 7 * REPEATS) call(steady[i / REPEATS]);
  SCENARIO("long", round ? 20 : 4) call(1000 + below(128));
  SCENARIO("alone", 60) {
    HINT(124);
    call(1);
  }
  SCENARIO("tiny", 4 * 40) call(1 + i / 40);
  for (int n = 1; n <= trips; n++) {
    char name[12];
    sprintf(name, "%d", n);
    SCENARIO(name, REPEATS) call(n);
  }
}
