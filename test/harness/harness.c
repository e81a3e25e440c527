// Calls drive() and prints a hash of all its results for each size, with the buffers ending at an
// unmapped page, starting at one, and crossing a page boundary fenced by memory tags.
#define DRIVER
#include "kernel.h"
#include "system.h"
#include <linux/mman.h>
#include <linux/prctl.h>

enum { PAGE = 1 << 16, SLOT = 4 << 20, SLOTS = 48, MARGIN = 1024, GRANULE = 16 };
static const uintptr_t FIRST_SLOT = 1ull << 36, TAG = 1ull << 56;
static const uint64_t CANARY = 0xa5a5a5a5a5a5a5a5;
typedef uint64_t __attribute__((aligned(1), may_alias)) word;

static enum { END_AT_GUARD, START_AT_GUARD, TAGGED } placement;
static int tagging;  // PROT_MTE while tags are checked
static struct buffer { uintptr_t watched; size_t size; int locked; } buffers[SLOTS];
static unsigned used, mapped;
static uint64_t call_seed, state, hash;

static void print(const char *text) { system_call(SYS_WRITE, 1, (long)text, __builtin_strlen(text), 0); }

static void print_number(uint64_t number) {
  char digits[21] = "", *first = digits + 20;
  do *--first = '0' + number % 10;
  while (number /= 10);
  print(first);
}

static void require(int holds, const char *complaint) {
  if (!holds) print(complaint), system_call(SYS_EXIT, 2, 0, 0, 0);
}

static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  return bits ^ bits >> 32;
}

uint64_t random_bits(void) { return mix(mix(state += 0x9e3779b97f4a7c15)); }
uint32_t below(uint32_t bound) { return (random_bits() >> 32) * bound >> 32; }

void keep_bytes(const void *value, size_t size) {
  const uint8_t *at = value;
  uint64_t sum = hash;
  for (; size >= sizeof(word); at += sizeof(word), size -= sizeof(word)) sum = mix(sum + 1 + *(const word *)at);
  while (size--) sum = mix(sum + 1 + *at++);
  hash = sum;
}

static void fill(uintptr_t at, size_t size, uint64_t pattern) {
  for (; size >= sizeof(word); at += sizeof(word), size -= sizeof(word)) *(word *)at = pattern;
  while (size--) *(uint8_t *)at++ = pattern;
}

// QEMU faults on the C library's DC ZVA through a tagged pointer.
void *__wrap_memset(void *to, int value, size_t size) {
  fill((uintptr_t)to, size, (uint8_t)value * 0x0101010101010101ull);
  return to;
}

__attribute__((target("+memtag"))) static void set_tags(uintptr_t tagged, size_t size) {
  for (uintptr_t granule = tagged & -GRANULE; tagging && granule < tagged + size; granule += GRANULE)
    __asm__ volatile("stg %0, [%0]" ::"r"(granule) : "memory");
}

static uintptr_t slot_address(unsigned index) { return FIRST_SLOT + 2ull * SLOT * index; }

static void map_slot(uintptr_t slot) {
  long address = system_call(SYS_MMAP, slot - PAGE, SLOT + 2 * PAGE, 0, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED);
  require(address > 0 && !system_call(SYS_MPROTECT, slot, SLOT, PROT_READ | PROT_WRITE | tagging, 0), "cannot map");
}

static void set_locked(struct buffer *buffer, int locked) {
  uintptr_t first = buffer->watched & -PAGE, end = (buffer->watched + buffer->size + PAGE - 1) & -PAGE;
  int access = PROT_READ | (locked ? 0 : PROT_WRITE) | tagging;
  require(!system_call(SYS_MPROTECT, first, end - first, access, 0), "cannot protect");
  buffer->locked = locked;
}

void *unfilled(size_t size) {
  require(used < SLOTS && size + 2 * PAGE <= SLOT, "too many buffers, or too large a one");
  uintptr_t slot = slot_address(used);
  if (used == mapped) map_slot(slot), mapped++;
  struct buffer *buffer = &buffers[used++];
  uintptr_t start = slot;
  if (placement == END_AT_GUARD) start += SLOT - size;
  if (placement == TAGGED) start += PAGE - (size < PAGE ? size / 2 & -GRANULE : 0);
  size_t before = placement == START_AT_GUARD ? 0 : placement == TAGGED ? GRANULE : MARGIN;
  size_t after = placement == END_AT_GUARD ? 0 : placement == TAGGED ? GRANULE : MARGIN;
  *buffer = (struct buffer){.watched = start - before, .size = before + size + after};
  fill(buffer->watched, buffer->size, CANARY);
  if (placement == TAGGED) set_tags(start += TAG, size);
  return (void *)start;
}

void read_only(const void *buffer) { set_locked(&buffers[(((uintptr_t)buffer & ~TAG) - FIRST_SLOT) / (2 * SLOT)], 1); }

void start_case(uint32_t seed) {
  for (struct buffer *buffer = buffers; buffer < buffers + used; buffer++) {
    if (buffer->locked) set_locked(buffer, 0);
    set_tags(buffer->watched, buffer->size);
    keep_bytes((void *)buffer->watched, buffer->size);
  }
  used = 0;
  state = mix(call_seed << 32 | seed);
}

static void call(int n) {
  static const char *const placements[] = {" ending at a guard page: ", " starting at a guard page: ", " tagged: "};
  print("n="), print_number(n), print(", buffers"), print(placements[placement]);
  call_seed = 3 * n + placement, hash = 0;
  start_case(0);
  drive(n);
  start_case(0);
  print_number(hash), print("\n");
}

int main(void) {
  // Each side of every vector length, and of four vectors at once.
  static const int short_sizes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 16, 17, 23, 31, 32, 33, 47, 63, 64, 65};
  static const int long_sizes[][3] = {{127, 257, 1031}, {129, 256, 300}, {128, 255, 513}};
  for (placement = END_AT_GUARD; placement <= TAGGED; placement++) {
    // Cores without memory tagging refuse this, and ignore the tags.
    if (placement == TAGGED && !system_call(SYS_PRCTL, PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE | PR_MTE_TCF_SYNC, 0, 0))
      tagging = PROT_MTE, mapped = 0;
    for (size_t i = 0; i < sizeof short_sizes / sizeof(int); i++) call(short_sizes[i]);
    for (size_t i = 0; i < sizeof *long_sizes / sizeof(int); i++) call(long_sizes[placement][i]);
  }
}
