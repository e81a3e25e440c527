// Pragmas that turn vectorization off, and streaming functions, leave the object file as it is without the plugin.
// RUN: %clang -mcpu=neoverse-v2+sme -c %s -o %t.o
// RUN: %bare-clang -mcpu=neoverse-v2+sme -c %s -o %t.bare.o
// RUN: cmp %t.o %t.bare.o
#define LOOP for (int i = 0; i < n; i++) a[i] += 1

void disabled(int *a, int n) {
#pragma clang loop vectorize(disable)
  LOOP;
}

void one_lane(int *a, int n) {
#pragma clang loop vectorize_width(1)
  LOOP;
}

void no_predicates(int *a, int n) {
#pragma clang loop vectorize_predicate(disable)
  LOOP;
}

void streaming(int *a, int n) __arm_streaming { LOOP; }
void streaming_compatible(int *a, int n) __arm_streaming_compatible { LOOP; }
__arm_locally_streaming void locally_streaming(int *a, int n) { LOOP; }
