// A store that must stay a branch, as it may race; the hand-tuned form is the same.
#define ROUNDS 30
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i)
    if (noise[i] >> 31)
      out[sum++ & 1023] = i;
  return sum;
}
