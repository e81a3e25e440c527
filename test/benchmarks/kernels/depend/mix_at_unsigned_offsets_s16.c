// Mixes part of a sound into a 32-bit bus; the unsigned 32-bit positions could wrap, so the accesses may not be contiguous.
#include "kernel.h"

void kernel(int32_t *bus, uint32_t bus_at, const int16_t *sound, uint32_t sound_at, uint32_t frames, int16_t volume);

#if defined(DRIVER)
void drive(int n) {
  uint32_t bus_at = below(32), sound_at = below(100);
  int32_t *bus = INTS(int32_t, bus_at + n);
  int16_t *sound = INTS(int16_t, sound_at + n), volume = below(256);
  for (uint32_t i = 0; i < bus_at + n; i++) bus[i] >>= 6;
  TIMED(kernel(bus, bus_at, sound, sound_at, n, volume));
}
#else
void kernel(int32_t *bus, uint32_t bus_at, const int16_t *sound, uint32_t sound_at, uint32_t frames, int16_t volume) {
  for (uint32_t i = 0; i < frames; i++)
    bus[bus_at + i] += sound[sound_at + i] * volume;
}
#endif
