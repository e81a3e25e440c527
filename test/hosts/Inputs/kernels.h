#include <stdint.h>

// Link-time optimization must keep the functions apart, so that remarks name them.
#define KERNEL __attribute__((noinline))

KERNEL void scale(uint32_t *out, const uint32_t *a, int n);
KERNEL void by_hand(uint32_t *restrict out, const uint32_t *a, int n);
KERNEL void seven_stores(uint8_t *restrict out, const uint8_t *a);
KERNEL uint32_t fifteen_products(const uint8_t *a, const uint8_t *b);
KERNEL int find(const uint8_t *a, int n, uint8_t wanted);
