// An integer coin toss picks between two reals.
#define ROUNDS 60
#include "select.h"

uint32_t kernel(uint32_t size, uint32_t sum) {
  double total = sum;
  for (uint32_t i = 0; i < size; ++i) {
#ifdef BEST
    static const double steps[] = {0.25, 1.5};
    total += steps[noise[i] >> 31] * i;
#else
    total += noise[i] >> 31 ? i * 1.5 : i * 0.25;
#endif
  }
  sum = (uint64_t)total;
  return sum;
}
