// Packs the results of comparing a column with a constant into a bitmap, as in columnar query engines.
#include "kernel.h"

void kernel(uint8_t *restrict bitmap, const int32_t *restrict column, size_t rows, int32_t bound);

#if defined(DRIVER)
void drive(int n) {
  int32_t *column = INTS(int32_t, n);
  uint8_t *bitmap = bytes((n + 7) / 8);
  read_only(column);
  TIMED(kernel(bitmap, column, n, -12345));
}
#else
void kernel(uint8_t *restrict bitmap, const int32_t *restrict column, size_t rows, int32_t bound) {
  for (size_t i = 0; i < rows; i += 8) {
    uint8_t bits = 0;
    for (size_t j = 0; j < 8 && i + j < rows; j++) bits |= (column[i + j] > bound) << j;
    bitmap[i / 8] = bits;
  }
}
#endif
