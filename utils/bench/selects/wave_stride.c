// A foreseeable test picks the next index.
#define ROUNDS 120
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size - 2;) {
    sum += wave[i];
    if (wave[i] >> 31) {
      i += 2;
      STEADY(i);
    } else {
      i += 1;
    }
  }
  return sum;
}
