// flags:
/* bsr keeps its destination: size of a varint-coded array. */
#include "stall.h"
NOINLINE uint64_t coded_bytes(const uint64_t *v, int n) {
  uint64_t total = 0;
  for (int i = 0; i < n; i++) total += (63 - __builtin_clzll(v[i])) / 7 + 1;
  return total;
}
static uint64_t v[2048];
int main(void) {
  uint64_t s = 88172645463325252u, sum = 0;
  for (int i = 0; i < 2048; i++) { s ^= s << 13; s ^= s >> 7; s ^= s << 17; v[i] = s >> (s & 63) | 1; }
  for (int r = 0; r < 15000; r++) { sum += coded_bytes(v, 2048); v[r & 2047] += 2; }
  printf("%llu\n", (unsigned long long)sum);
}
