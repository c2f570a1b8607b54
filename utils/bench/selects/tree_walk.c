// A walk down an implicit tree, on random keys.
#define ROUNDS 6
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    const uint32_t *at = noise;
    for (uint32_t step = size >> 9; step; step /= 2)
      at = COIN(*at < noise[i]) ? at + step : at + 1;
    sum += *at;
  }
  return sum;
}
