// flags:
/* setcc merges into a register that holds the previous, slow result: hashing a pair of range checks. */
#include "stall.h"
NOINLINE void classify(uint64_t *out, const int *x, const int *y, int n, int limit, uint64_t key) {
  for (int i = 0; i < n; i++) {
    uint64_t h = (((x[i] < limit) & (y[i] > limit)) + key) * key;
    out[i] = (h ^ h >> 31) * key % 1000003;
  }
}
static int x[1024], y[1024];
static uint64_t out[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) { x[i] = next_random() % 1000; y[i] = next_random() % 1000; }
  for (int r = 0; r < 6000; r++) { classify(out, x, y, 1024, 500, 0x9e3779b97f4a7c15u + r); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
