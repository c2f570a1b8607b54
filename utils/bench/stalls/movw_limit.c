// flags:
/* A 16-bit constant merges into the previous, slow result: hashing ports. */
#include "stall.h"
NOINLINE void hash_ports(uint64_t *out, const uint16_t *port, int n, uint64_t key) {
  for (int i = 0; i < n; i++) {
    uint64_t h = (uint16_t)(50000 - port[i]) * key;
    out[i] = (h ^ h >> 32) % 1000003;
  }
}
static uint16_t port[1024];
static uint64_t out[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) port[i] = next_random();
  for (int r = 0; r < 8000; r++) { hash_ports(out, port, 1024, 0x9e3779b97f4a7c15u + r); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
