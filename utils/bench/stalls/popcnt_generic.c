// flags: -mpopcnt
/* Generic tuning leaves popcnt waiting for its destination, on Sandy Bridge to Skylake: counting set bits. */
#include "stall.h"
NOINLINE uint64_t weight(const uint64_t *v, int n) {
  uint64_t total = 0;
  for (int i = 0; i < n; i++) total += __builtin_popcountll(v[i]);
  return total;
}
static uint64_t v[2048];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 2048; i++) v[i] = next_random();
  for (int r = 0; r < 60000; r++) { sum += weight(v, 2048); v[r & 2047] += r; }
  printf("%llu\n", (unsigned long long)sum);
}
