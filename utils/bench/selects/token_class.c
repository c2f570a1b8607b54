// A switch on random bytes that only picks a weight.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
    uint32_t byte = noise[i] >> 29 << 3;
#ifdef BEST
    static const uint8_t weights[64] = {[0] = 7, [24] = 2, [56] = 9};
    uint32_t weight = weights[byte];
#else
    uint32_t weight = 0;
    switch (byte) {
    case 0: weight = 7; break;
    case 24: weight = 2; break;
    case 56: weight = 9; break;
    }
#endif
    sum = sum * 3 + weight;
  }
  return sum;
}
