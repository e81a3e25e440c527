// Stands in for Csmith's runtime, whose CRC table would count as a transform in every program.
#pragma once
#include <stdint.h>

// Programs are built with `static` defined as nothing.
#define STATIC extern inline __attribute__((always_inline, gnu_inline))
#define FUNC_NAME(name) (safe_##name)
#define UNDEFINED(value) (value)
#define LOG_EXEC
#define LOG_INDEX
#define CHAR_BIT 8
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX (INT_MAX * 2U + 1)
float fabsf(float), ldexpf(float, int);
double fabs(double), ldexp(double, int);
#define FLT_MAX __FLT_MAX__
#define DBL_MAX __DBL_MAX__
#include <csmith/safe_math.h>

int printf(const char *, ...);

uint64_t checksum;

__attribute__((noinline)) void transparent_crc(uint64_t value, const char *name, int verbose) {
  checksum = (checksum ^ checksum >> 29 ^ value) * 0x9e3779b97f4a7c15;
}

#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(...) printf("%lx\n", checksum)
