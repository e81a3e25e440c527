// Adds the amounts of the rows in one category, in order, as in SQL's SUM with a WHERE clause.
#include "kernel.h"

double kernel(const double *amounts, const uint8_t *categories, size_t rows, uint8_t wanted);

#if defined(DRIVER)
void drive(int n) {
  // About one row in four counts.
  double *amounts = f64s(n), sum;
  uint8_t *categories = bytes(n);
  for (int i = 0; i < n; i++) categories[i] %= 4;
  uint8_t wanted = below(4);
  read_only(amounts), read_only(categories);
  TIMED(sum = kernel(amounts, categories, n, wanted));
  KEEP(sum);
}
#else
double kernel(const double *amounts, const uint8_t *categories, size_t rows, uint8_t wanted) {
  double sum = 0;
  for (size_t i = 0; i < rows; i++)
    if (categories[i] == wanted) sum += amounts[i];
  return sum;
}
#endif
