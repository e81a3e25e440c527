// Volatile and sequentially consistent accesses must each happen once, singly and in source order.
// RUN: %check-trap %s
#include "kernel.h"
#include <stdatomic.h>

void copy_volatile(volatile uint32_t *restrict out, const volatile uint32_t *restrict in, int n);
uint32_t drain_port(volatile uint32_t *restrict acknowledge, const volatile uint32_t *restrict port, int n);
void copy_atomic(atomic_uint *restrict out, atomic_uint *restrict in, int n);
uint32_t sum_registers(const volatile uint32_t *a, const volatile uint32_t *b);

#if defined(DRIVER)
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
enum { PAGE = 1 << 16, OPEN = PROT_READ | PROT_WRITE };
static uint8_t *device;
static volatile uint32_t trace;

// A device of two pages, of which one at most is open. Each change of page is recorded and alters the word reached.
static void on_access(int signal, siginfo_t *info, void *context) {
  size_t at = (uintptr_t)info->si_addr - (uintptr_t)device;
  if (at >= 2 * PAGE) abort();
  mprotect(device, 2 * PAGE, PROT_NONE);
  mprotect(device + at / PAGE * PAGE, PAGE, OPEN);
  trace = trace * 31 + at + 1;
  *(volatile uint32_t *)(device + at / 4 * 4) = trace;
}
static void close_device(void) {
  KEEP(trace + 0);
  mprotect(device, 2 * PAGE, PROT_NONE);
}
void drive(int n) {
  if (n > 70 && n != 129) return;
  if (!device) {
    device = mmap(0, 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_access, .sa_flags = SA_SIGINFO}, 0);
  }
  void *first = device, *second = device + PAGE;
  copy_volatile(first, second, n);
  close_device();
  KEEP(drain_port(first, second, n));
  close_device();
  copy_atomic(first, second, n);
  close_device();
  KEEP(sum_registers(first, second));
  close_device();
}
#else
void copy_volatile(volatile uint32_t *restrict out, const volatile uint32_t *restrict in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] + 1;
}
uint32_t drain_port(volatile uint32_t *restrict acknowledge, const volatile uint32_t *restrict port, int n) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++) sum += *port, *acknowledge = 1;
  return sum;
}
void copy_atomic(atomic_uint *restrict out, atomic_uint *restrict in, int n) {
  for (int i = 0; i < n; i++) atomic_store(out + i, atomic_load(in + i) + 1);
}
uint32_t sum_registers(const volatile uint32_t *a, const volatile uint32_t *b) {
  uint32_t sum = 0;
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++) sum += a[i], sum += b[i];
  return sum;
}
#endif
