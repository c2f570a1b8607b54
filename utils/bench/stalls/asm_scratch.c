// flags:
/* Inline assembly leaves a slow result in its scratch register, which bsr then waits for. */
#include "stall.h"
static inline uint64_t mul_mod(uint64_t a, uint64_t b, uint64_t m) {
  uint64_t r;
  __asm__("mulq %2; divq %3" : "=&d"(r), "+&a"(a) : "r"(b), "r"(m) : "cc");
  return r;
}
NOINLINE void residues(uint64_t *out, const uint64_t *v, int n, uint64_t key, uint64_t m) {
  for (int i = 0; i < n; i++) out[i] = mul_mod(63 - __builtin_clzll(v[i]), key, m);
}
static uint64_t v[1024], out[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) v[i] = next_random() >> i % 64 | 1;
  for (int r = 0; r < 6000; r++) { residues(out, v, 1024, 0x9e3779b97f4a7c15u + r, 1000003 + r); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
