// Merging two random runs.
#define ROUNDS 40
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  const uint32_t *a = noise, *b = noise + size / 2;
  for (uint32_t i = 0; i < size / 2; ++i) {
    if (COIN((*a ^ *b ^ i) & 64))
      sum = sum * 3 + *a, ++a;
    else
      sum = sum * 3 + *b, ++b;
  }
  return sum;
}
