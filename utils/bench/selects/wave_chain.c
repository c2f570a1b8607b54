// A foreseeable test skips a slow step of a chain.
#define ROUNDS 120
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    if (sum * wave[i] * sum == 12345) {
      sum ^= i;
      STEADY(sum);
    }
    sum += wave[i];
  }
  return sum;
}
