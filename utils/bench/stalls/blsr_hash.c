// flags: -march=x86-64-v3
/* On Zen 5, blsr waits for its destination: hashing each set without its first member. */
#include "stall.h"
NOINLINE void hash_tails(uint64_t *out, const uint64_t *set, int n, uint64_t key) {
  for (int i = 0; i < n; i++) {
    uint64_t h = (set[i] & (set[i] - 1)) * key;
    h = (h ^ h >> 32) * key;
    out[i] = h % 1000003;
  }
}
static uint64_t set[1024], out[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) set[i] = next_random();
  for (int r = 0; r < 6000; r++) { hash_tails(out, set, 1024, 0x9e3779b97f4a7c15u + 2 * r); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
