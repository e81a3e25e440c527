// Checks the seven fields of a parsed timestamp against their ranges, with mixed predicates, as a log or CSV reader does.
// sizes: fixed
#include "kernel.h"

struct timestamp { int year, month, day, hour, minute, second, millisecond; };
int kernel(const struct timestamp *t);

#if defined(DRIVER)
void drive(int n) {
  struct timestamp *t = INTS(struct timestamp, 1);
  *t = (struct timestamp){1970 + below(80), 1 + below(12), 1 + below(31), below(24), below(60), below(61), below(1000)};
  if (below(32) == 0) ((int *)t)[below(7)] = below(2) ? -1 : 10000;
  int invalid;
  read_only(t);
  TIMED(invalid = kernel(t));
  KEEP(invalid);
}
#else
int kernel(const struct timestamp *t) {
  int bad = t->year < 1900 || t->year > 9999;
  bad |= t->month <= 0 || t->month > 12;
  bad |= t->day < 1 || t->day > 31;
  bad |= t->hour < 0 || t->hour >= 24;
  bad |= t->minute < 0 || t->minute >= 60;
  bad |= t->second < 0 || t->second > 60;
  bad |= t->millisecond < 0 || t->millisecond >= 1000;
  return bad;
}
#endif
