// LLVM 22 crashes on a fixed extension of a gather that it has split.
// RUN: %check-run %s --options=ignore-cost,vectors=neon --options=ignore-cost
// flags: -w
#include "inputs.h"

int32_t kernel(int n, uint64_t value6, uint64_t value8, uint64_t value13, const uint64_t *restrict keys1, const uint64_t *restrict other2, uint64_t *restrict in4, const uint64_t *restrict in5, const uint64_t *restrict in7, uint64_t *restrict out9, const uint32_t *restrict index10, const uint64_t *restrict table11, const uint64_t *restrict keys12, int32_t *restrict result16, uint64_t *restrict result17);

#ifdef DRIVER
static void drive_kernel(int n) {
  start_case(1099445846);
  uint64_t value6 = any_int(8);
  uint64_t value8 = any_int(8);
  uint64_t value13 = any_int(8);
  uint64_t *keys1 = varied_ints(n, 8);
  uint64_t *other2 = varied_ints(n, 8);
  uint64_t *in4 = varied_ints(n, 8);
  uint64_t *in5 = varied_ints(n, 8);
  uint64_t *in7 = varied_ints(n, 8);
  uint64_t *out9 = varied_ints(n, 8);
  uint32_t *index10 = ints_below(n, 4, 16);
  uint64_t *table11 = varied_ints(16, 8);
  uint64_t *keys12 = varied_ints(n, 8);
  int32_t *result16 = varied_ints(1, 4);
  uint64_t *result17 = varied_ints(1, 8);
  for (int i = 0, at = below(n + n / 2 + 1); i < n; i++) if (i == at) keys1[i] = ~other2[i]; else if (keys1[i] != other2[i]) keys1[i] = other2[i];
  for (int i = 0, at = below(n + n / 2 + 1); i < n; i++) if (i == at) keys12[i] = ((uint64_t)0); else if (keys12[i] == ((uint64_t)0)) keys12[i] = ~((uint64_t)0);
  read_only(keys1);
  read_only(other2);
  read_only(in5);
  read_only(in7);
  read_only(index10);
  read_only(table11);
  read_only(keys12);
  int32_t returned = kernel(n, value6, value8, value13, keys1, other2, in4, in5, in7, out9, index10, table11, keys12, result16, result17); KEEP(returned);
}
void drive(int n) {
  drive_kernel(n);
}
#else
int32_t kernel(int n, uint64_t value6, uint64_t value8, uint64_t value13, const uint64_t *restrict keys1, const uint64_t *restrict other2, uint64_t *restrict in4, const uint64_t *restrict in5, const uint64_t *restrict in7, uint64_t *restrict out9, const uint32_t *restrict index10, const uint64_t *restrict table11, const uint64_t *restrict keys12, int32_t *restrict result16, uint64_t *restrict result17) {
  int32_t found3 = ((int32_t)-1);
  int32_t found14 = ((int32_t)-1);
  uint64_t found15 = ((uint64_t)0);
  long done = 0;
  for (; done + 3 <= n; done += 3) {
    {
      long i = done + 0;
      if (keys1[i] != other2[i]) {
        found3 = ((int)i);
        goto left;
      }
      if (in4[i] == in5[i]) {
        if ((in4[i] + value6) != in7[i]) {
          out9[i] = (in7[i] + value8);
        }
      }
      else {
        in4[i] = (table11[index10[i]] > ((uint64_t)255) ? (table11[index10[i]] - ((uint64_t)255)) : (((uint64_t)255) - table11[index10[i]]));
      }
      if (keys12[i] == ((uint64_t)0)) {
        found14 = ((int)i);
        found15 = keys12[i];
        goto left;
      }
    }
    {
      long i = done + 1;
      if (keys1[i] != other2[i]) {
        found3 = ((int)i);
        goto left;
      }
      if (in4[i] == in5[i]) {
        if ((in4[i] + value6) != in7[i]) {
          out9[i] = (in7[i] + value8);
        }
      }
      else {
        in4[i] = (table11[index10[i]] > ((uint64_t)255) ? (table11[index10[i]] - ((uint64_t)255)) : (((uint64_t)255) - table11[index10[i]]));
      }
      if (keys12[i] == ((uint64_t)0)) {
        found14 = ((int)i);
        found15 = keys12[i];
        goto left;
      }
    }
    {
      long i = done + 2;
      if (keys1[i] != other2[i]) {
        found3 = ((int)i);
        goto left;
      }
      if (in4[i] == in5[i]) {
        if ((in4[i] + value6) != in7[i]) {
          out9[i] = (in7[i] + value8);
        }
      }
      else {
        in4[i] = (table11[index10[i]] > ((uint64_t)255) ? (table11[index10[i]] - ((uint64_t)255)) : (((uint64_t)255) - table11[index10[i]]));
      }
      if (keys12[i] == ((uint64_t)0)) {
        found14 = ((int)i);
        found15 = keys12[i];
        goto left;
      }
    }
  }
  for (long i = done; i < n; i++) {
    if (keys1[i] != other2[i]) {
      found3 = ((int)i);
      goto left;
    }
    if (in4[i] == in5[i]) {
      if ((in4[i] + value6) != in7[i]) {
        out9[i] = (in7[i] + value8);
      }
    }
    else {
      in4[i] = (table11[index10[i]] > ((uint64_t)255) ? (table11[index10[i]] - ((uint64_t)255)) : (((uint64_t)255) - table11[index10[i]]));
    }
    if (keys12[i] == ((uint64_t)0)) {
      found14 = ((int)i);
      found15 = keys12[i];
      goto left;
    }
  }
  left:;
  result16[0] = found14;
  result17[0] = found15;
  return found3;
}
#endif
