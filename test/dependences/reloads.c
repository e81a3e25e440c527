// Byte stores make LLVM load a container's ends again in each iteration, and hand them on in phis.
// RUN: %check-run %s --options= --options=ignore-cost | FileCheck %s
#include "kernel.h"

struct bytes {
  uint8_t *begin, *end;
};
struct sized {
  uint8_t *data;
  uint8_t size;
};
struct owner {
  struct sized *own;
};
void invert(struct bytes *a);
void blank(struct sized *a);
void halve(struct owner *a);
void skip_to_zero(struct bytes *a);
void add_index(int *a, size_t n);
void stale(uint8_t *out, size_t ***bound);

#if defined(DRIVER)
void drive(int n) {
  uint8_t *a = bytes(n), *b = bytes(n), size = n < 200 ? n : 200;
  struct bytes all = {a, a + n};
  invert(&all);
  skip_to_zero(&all);
  KEEP(all.begin - a);
  blank(&(struct sized){b, size});
  halve(&(struct owner){&(struct sized){b, size}});
  add_index(INTS(int, n), n);

  // The first store lands on the bound.
  struct {
    struct sized head;
    uint8_t rest[200];
  } self = {{&self.head.size, size}};
  blank(&self.head);
  halve(&(struct owner){&self.head});
  KEEP(self.head.size);
  keep_bytes(self.rest, sizeof self.rest);

  // Until the first store clears one of its bytes, the pointer leads nowhere.
  size_t *one = INTS(size_t, 1), *pointer = (size_t *)((uintptr_t)one ^ 0x7full << 48), **bound = &pointer;
  *one = 1;
  stale((uint8_t *)&pointer + 6, &bound);
}
#else
void invert(struct bytes *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} overlap check
  for (size_t i = 0; i < (size_t)(a->end - a->begin); i++) a->begin[i] = ~a->begin[i];
}

void blank(struct sized *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} overlap check
  for (int i = 0; i < a->size; i++)
    if (a->data[i] > 100) a->data[i] = 32;
}

void halve(struct owner *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} overlap check
  for (int i = 0; i < a->own->size; i++) a->own->data[i] /= 2;
}

void skip_to_zero(struct bytes *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} value kept in a register [
  while (a->begin < a->end && *a->begin) a->begin++;
}

void add_index(int *a, size_t n) {
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} wrap check
  for (unsigned i = 0; i < n; i++) a[i] ^= i;
}

void stale(uint8_t *out, size_t ***bound) {
  size_t i = 0, **place = *bound;
  // CHECK: :[[@LINE+1]]:{{.*}} vectorized loop: {{.*}} overlap check
  do out[i] = i;
  while (++i < **place);
}
#endif
