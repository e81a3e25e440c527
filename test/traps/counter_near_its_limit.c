// A counter that ends at its type's limit must not overflow when it advances by a whole vector.
// RUN: %check-trap %s
// RUN: %check-trap %s --big-endian
#include "kernel.h"

void up_int(uint8_t *restrict out, int first, int end);
void up_unsigned(uint8_t *restrict out, unsigned first, unsigned end);
void up_size(uint8_t *restrict out, size_t first, size_t end);
void down_long(uint8_t *restrict out, int64_t first, int64_t end);

#if defined(DRIVER)
void drive(int n) {
  for (int gap = 0; gap <= 3; gap += 3) {
    up_int(bytes(n), INT32_MAX - gap - n, INT32_MAX - gap);
    up_unsigned(bytes(n), UINT32_MAX - gap - n, UINT32_MAX - gap);
    up_size(bytes(n), SIZE_MAX - gap - n, SIZE_MAX - gap);
    down_long(bytes(n), INT64_MIN + gap + n, INT64_MIN + gap);
  }
  // Ranges across the point where signed and unsigned order disagree.
  up_int(bytes(n), -n / 2, -n / 2 + n);
  up_unsigned(bytes(n), 0x80000000u - n / 2, 0x80000000u - n / 2 + n);
  up_size(bytes(n), SIZE_MAX / 2 - n / 2, SIZE_MAX / 2 - n / 2 + n);
}
#else
void up_int(uint8_t *restrict out, int first, int end) {
  for (int i = first; i < end; i++) *out++ ^= i;
}
void up_unsigned(uint8_t *restrict out, unsigned first, unsigned end) {
  for (unsigned i = first; i < end; i++) *out++ ^= i;
}
void up_size(uint8_t *restrict out, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) out[i - first] ^= i;
}
void down_long(uint8_t *restrict out, int64_t first, int64_t end) {
  for (int64_t i = first; i > end; i--) *out++ ^= i;
}
#endif
