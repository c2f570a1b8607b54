// A store on a coin toss that later trips load again, so the chain runs through memory.
#define ROUNDS 40
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    uint32_t *slot = &out[64 + (noise[i] >> 8 & 15)];
    int lower = (*slot & 1023) < noise[i] >> 22;
#ifdef BEST
    *slot = COIN(lower) ? *slot * 5 + i : *slot;
#else
    if (lower)
      *slot = *slot * 5 + i;
#endif
    __asm__ volatile("" : : : "memory");
    out[64 + (i & 15)] += noise[i] >> 12;
  }
  return sum + out[64];
}
