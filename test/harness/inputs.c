// Fills the buffers of kernel.h and inputs.h.
#define DRIVER
#include "inputs.h"

static void set_int(void *values, size_t index, size_t width, uint64_t value) {
  if (width == 1) ((uint8_t *)values)[index] = value;
  if (width == 2) ((uint16_t *)values)[index] = value;
  if (width == 4) ((uint32_t *)values)[index] = value;
  if (width == 8) ((uint64_t *)values)[index] = value;
}

static void set_float(void *values, size_t index, size_t width, double value) {
  if (width == 2) ((_Float16 *)values)[index] = value;
  if (width == 4) ((float *)values)[index] = value;
  if (width == 8) ((double *)values)[index] = value;
}

static double fraction(void) { return (int32_t)(random_bits() | 1) / 2147483777.0; }
static double whole(void) { return (int)below(17) - 8; }

enum { INT_STYLES = 5, FLOAT_STYLES = 6 };

static uint64_t styled_int(unsigned style, size_t width) {
  uint64_t bits = random_bits();
  switch (style) {
  case 0: return (bits & 7) - 3;
  case 1: return ((bits >> 2 & 1) << (8 * width - 1)) + (bits & 3) - 2;  // around zero and the sign bit
  case 2: return bits & 127;
  default: return bits;
  }
}

static double styled_float(unsigned style) {
  static const double special[] = {0.0, -0.0, __builtin_nan(""), __builtin_inf(), -__builtin_inf(), 1e-40, 3e38, -6e-8};
  switch (style) {
  case 0: return whole();
  case 1: return below(8) ? whole() : special[below(8)];
  case 2: return special[below(2)];
  case 3: return fraction() * 1000;
  default: return fraction();
  }
}

// A value repeats until the random bits under this mask are all zero.
static uint64_t run_mask(void) { return below(4) ? 0 : below(2) ? 3 : 63; }

uint64_t any_int(size_t width) { return styled_int(below(INT_STYLES), width); }
double any_float(void) { return styled_float(below(FLOAT_STYLES)); }

#define FILLED(set, width, value)                               \
  ({                                                            \
    void *values = unfilled(count * (width));                   \
    for (size_t i = 0; i < count; i++) set(values, i, width, value); \
    values;                                                     \
  })
#define IN_RUNS(set, value)                                     \
  ({                                                            \
    uint64_t mask = run_mask();                                 \
    __auto_type last = value;                                   \
    FILLED(set, width, mask && random_bits() & mask ? last : (last = value)); \
  })

void *varied_ints(size_t count, size_t width) {
  unsigned style = below(INT_STYLES);
  return IN_RUNS(set_int, styled_int(style, width));
}

void *varied_floats(size_t count, size_t width) {
  unsigned style = below(FLOAT_STYLES);
  return IN_RUNS(set_float, styled_float(style));
}

void *ints_below(size_t count, size_t width, uint32_t bound) { return IN_RUNS(set_int, below(bound)); }
void *whole_floats(size_t count, size_t width) { return FILLED(set_float, width, whole()); }
void *bytes(size_t count) { return FILLED(set_int, 1, random_bits()); }
float *f32s(size_t count) { return FILLED(set_float, 4, fraction()); }
double *f64s(size_t count) { return FILLED(set_float, 8, fraction()); }
float *whole_f32s(size_t count) { return whole_floats(count, 4); }
double *whole_f64s(size_t count) { return whole_floats(count, 8); }

void settle_nans(void *values, size_t count, size_t width) {
  for (size_t i = 0; i < count; i++) {
    double value = width == 2 ? ((_Float16 *)values)[i] : width == 4 ? ((float *)values)[i] : ((double *)values)[i];
    if (value != value) set_int(values, i, width, -1);
  }
}

long overlap_distance(long apart) {
  static const int reaches[] = {3, 10, 18, 70, 300};
  unsigned choice = below(7);
  long distance = choice < 5 ? below(reaches[choice]) : MAX(apart - (choice == 5), 0);
  return below(2) ? distance : -distance;
}
