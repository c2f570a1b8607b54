// An index that seldom wraps, and is found by a load.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t at = 0, i = 0; i < size; ++i) {
    sum += at;
    if (sorted[at] >= 1000u << 14) {
      at = 0;
      STEADY(at);
    } else {
      at += 1;
    }
  }
  return sum;
}
