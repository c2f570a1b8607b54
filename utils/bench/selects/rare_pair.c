// A coin toss guards a load, and the two tests together seldom hold.
#define ROUNDS 60
#include "select.h"

__attribute__((noinline)) static void note(uint32_t i) { out[77] += i; }

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
#ifdef BEST
    if (COIN((noise[i] >> 31) & (wave[i] % 64 == 0)))
#else
    if (noise[i] >> 31 && wave[i] % 64 == 0)
#endif
      note(i);
  }
  return sum;
}
