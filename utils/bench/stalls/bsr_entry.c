// flags:
/* Function entry, bsr: the caller still computes with the last result, in the same register. */
#include "stall.h"
NOINLINE uint32_t size_class(uint32_t bytes) { return (31 - __builtin_clz(bytes)) * 2654435761u % 4093; }
static uint32_t bytes[2048], out[2048];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 2048; i++) bytes[i] = (uint32_t)next_random() >> i % 31 | 1;
  for (int r = 0; r < 4000; r++) {
    for (int i = 0; i < 2048; i++) out[i] = size_class(bytes[i]);
    sum += out[r & 2047];
    bytes[r & 2047] += 2;
  }
  printf("%llu\n", (unsigned long long)sum);
}
