// flags: -Os
/* -Os keeps byte loads narrow, so each merges into the previous, slow result. */
#include "stall.h"
NOINLINE void digest(uint32_t *out, const uint8_t *a, const uint8_t *b, int n, uint32_t key) {
  for (int i = 0; i < n; i++) {
    uint32_t h = (uint8_t)(a[i] + b[i]) * key;
    out[i] = (h ^ h >> 15) * key;
  }
}
static uint8_t a[2048], b[2048];
static uint32_t out[2048];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 2048; i++) { a[i] = next_random(); b[i] = next_random(); }
  for (int r = 0; r < 6000; r++) { digest(out, a, b, 2048 - (r & 1), 2654435761u + r); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
