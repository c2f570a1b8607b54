// A store on a coin toss. By hand it always happens, which a compiler may not do.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  for (uint32_t i = 0; i < size; ++i) {
#ifdef BEST
    uint32_t keep = noise[i] >> 31;
    out[keep ? sum & 1023 : 1024] = i;
    sum += keep;
#else
    if (noise[i] >> 31)
      out[sum++ & 1023] = i;
#endif
  }
  return sum;
}
