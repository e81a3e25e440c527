// Goes before a kernel's driver, and makes TIMED measure: by the system counter with -DCLOCK, else by meter.cpp.
#pragma once
#include "kernel.h"
#undef TIMED

#define HINT(number) __asm__ volatile("hint #" #number ::: "memory")

#ifdef CLOCK
extern int64_t timed_ticks;

static inline int64_t read_counter(void) {
  int64_t ticks;
  __asm__ volatile("isb\n mrs %0, cntvct_el0\n isb" : "=r"(ticks)::"memory");
  return ticks;
}

// A reading takes longer than a short call, so an empty interval is subtracted.
#define TIMED(...)                                                      \
  do {                                                                  \
    int64_t timed_empty = read_counter(), timed_start = read_counter(); \
    __VA_ARGS__;                                                        \
    int64_t timed_end = read_counter();                                 \
    timed_ticks += timed_end - timed_start - (timed_start - timed_empty); \
  } while (0)
#else
#define TIMED(...) do { HINT(126); __VA_ARGS__; HINT(127); } while (0)
#endif
