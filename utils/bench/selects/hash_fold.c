// A long arm that runs at random.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    uint32_t x = noise[i];
#ifdef BEST
    uint32_t mixed = (x ^ x >> 7) * 0x9e3779b1u;
    x = COIN(x & 256) ? mixed ^ mixed >> 11 : x;
#else
    if (x & 256) {
      x = (x ^ x >> 7) * 0x9e3779b1u;
      x ^= x >> 11;
    }
#endif
    sum = sum * 3 + x;
  }
  return sum;
}
