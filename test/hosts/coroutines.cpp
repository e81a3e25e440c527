// Loops between suspension points, on the caller's memory and on the coroutine's frame.
// RUN: %check-run %s -std=c++20 | FileCheck %s
#include "kernel.h"
#include <coroutine>

struct Generator {
  struct promise_type {
    uint32_t value;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(uint32_t yielded) {
      value = yielded;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { __builtin_trap(); }
  };
  std::coroutine_handle<promise_type> handle;
};

Generator sums(uint32_t *a, int n);

#if defined(DRIVER)
void drive(int n) {
  auto handle = sums(INTS(uint32_t, n), n).handle;
  for (handle.resume(); !handle.done(); handle.resume()) KEEP(handle.promise().value);
  handle.destroy();
}
#else
Generator sums(uint32_t *a, int n) {
  uint32_t saved[1100];
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:
  for (int i = 0; i < n; i++) saved[i] = a[i] >> 1;
  for (uint32_t round = 1; round < 4; round++) {
    uint32_t sum = 0;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} reduction
    for (int i = 0; i < n; i++) sum += a[i] += saved[i] * round;
    co_yield sum;
  }
}
#endif
