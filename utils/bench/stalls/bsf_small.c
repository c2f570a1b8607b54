// flags: -Os
/* -Os drops the rep prefix from bsf, which then keeps its destination on every CPU. */
#include "stall.h"
NOINLINE void first_free(uint32_t *slot, const uint64_t *map, int n, uint32_t stride) {
  for (int i = 0; i < n; i++) slot[i] = __builtin_ctzll(map[i]) * stride * stride + 3;
}
static uint64_t map[2048];
static uint32_t slot[2048];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 2048; i++) map[i] = (next_random() | 1) << i % 64;
  for (int r = 0; r < 8000; r++) { first_free(slot, map, 2048 - (r & 1), r); sum += slot[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
