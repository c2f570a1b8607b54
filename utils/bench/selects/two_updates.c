// Each side of a coin toss updates two variables.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  uint32_t other = 1;
  for (uint32_t i = 0; i < size; ++i) {
#ifdef BEST
    uint32_t mask = -(noise[i] >> 31);
    sum += ((other ^ i) & mask) | (other >> 3 & ~mask);
    other = ((other * 5 + 1) & mask) | ((other - noise[i]) & ~mask);
#else
    if (noise[i] >> 31)
      sum += other ^ i, other = other * 5 + 1;
    else
      sum += other >> 3, other -= noise[i];
#endif
  }
  return sum;
}
