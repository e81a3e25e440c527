// What an execution test may use. One file holds two parts, each compiled on its own:
//   -DDRIVER   drive(n) makes inputs for size n and calls the kernels
//   otherwise  the kernels, which the plugin gets
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifdef DRIVER
#ifdef __cplusplus
extern "C" {
#endif
void drive(int n);

// Buffers hold exactly `n` elements. Each is fenced in, and its bytes and their
// neighbours are part of the result. At most 48 a case, 3 MiB each.
void *unfilled(size_t n);
void *bytes(size_t n);                       // random bits, for any integer type or struct
float *f32s(size_t n);                       // random in (-1, 1)
double *f64s(size_t n);
float *whole_f32s(size_t n);                 // whole numbers in -8..8: sums are exact in any order
double *whole_f64s(size_t n);
void read_only(const void *buffer);          // a store to it faults
uint64_t random_bits(void);
uint32_t below(uint32_t bound);              // random in 0..bound-1
void keep_bytes(const void *value, size_t size);
void start_case(uint32_t seed);              // ends all buffers; what follows is independent of what came before
#ifdef __cplusplus
}
#endif

#define INTS(type, n) ((type *)bytes(sizeof(type) * (n)))
#define KEEP(value) do { __typeof__(value) kept = (value); keep_bytes(&kept, sizeof kept); } while (0)
#define TIMED(...) do { __VA_ARGS__; } while (0)  // marks the call in kernels that are also benchmarks
#endif
