// Looks up a record by its id in an array of structs, as in the directories of archives and font files.
#include "kernel.h"

struct record { uint32_t id, size; uint64_t offset; };
const struct record *kernel(const struct record *records, size_t count, uint32_t id);

#if defined(DRIVER)
void drive(int n) {
  // The buffer ends at the hit although the bound lies further on; one search in eight stops just short of it.
  struct record *records = INTS(struct record, n + 1);
  uint32_t id = 2 * below(1000);
  for (int i = 0; i < n; i++) records[i].id |= 1, records[i].size = below(2000);
  records[n].id = id;
  size_t count = below(8) ? n + 1 + below(8) : n;
  const struct record *found;
  read_only(records);
  TIMED(found = kernel(records, count, id));
  KEEP(found ? found - records : -1);
}
#else
const struct record *kernel(const struct record *records, size_t count, uint32_t id) {
  for (const struct record *r = records; count--; r++)
    if (r->id == id) return r;
  return NULL;
}
#endif
