// A binary search on keys that barely move.
#define ROUNDS 8
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    const uint32_t *at = sorted;
    uint32_t key = sorted[i] + (sum & 1);
    for (uint32_t half = size / 2; half > 64; half /= 2)
      if (at[half] <= key) {
        at += half;
        STEADY(at);
      }
    sum += *at >> 21;
  }
  return sum;
}
