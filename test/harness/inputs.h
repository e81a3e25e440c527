// Inputs for generated kernels. Each buffer draws its own style (random bits, few values, extremes,
// runs, NaNs), so that conditions are sometimes rare, sometimes common and sometimes tied.
#pragma once
#include "kernel.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ABS(a) ((a) < 0 ? -(a) : (a))

#ifdef DRIVER
// `width` is the size of an element in bytes.
uint64_t any_int(size_t width);
double any_float(void);
void *varied_ints(size_t count, size_t width);
void *varied_floats(size_t count, size_t width);
void *ints_below(size_t count, size_t width, uint32_t bound);
void *whole_floats(size_t count, size_t width);
void settle_nans(void *values, size_t count, size_t width);  // their sign and payload may differ
long overlap_distance(long apart);                           // mostly small, of either sign
#endif
