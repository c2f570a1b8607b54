// flags:
/* Loop body over 64 instructions: counter-based random numbers, then a short floating-point tail. */
#include "stall.h"
static inline uint32_t rotl(uint32_t x, int k) { return x << k | x >> (32 - k); }
#define MIX(k) a += b; c += d; b = rotl(b, k) ^ a; d = rotl(d, k + 3) ^ c; t = a; a = c; c = t;
NOINLINE void jitter(double *out, const uint32_t *id, int n, uint32_t key) {
  for (int i = 0; i < n; i++) {
    uint32_t a = id[i], b = key, c = i, d = 0x6a09e667, t;
    MIX(5) MIX(13) MIX(7) MIX(17) MIX(9) MIX(21) MIX(11) MIX(3) MIX(15) MIX(6) MIX(19) MIX(8)
    double u = (int32_t)((a ^ d) >> 1);
    if (u == 0) break;
    u = u / 2147483647.0;
    out[i] = ((((u / 9.0 + 1.0) / 7.0 + 1.0) / 5.0 + 1.0) / 3.0);
  }
}
static double out[1024];
static uint32_t id[1024];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 1024; i++) id[i] = i * 2654435761u;
  for (int r = 0; r < 2400; r++) { jitter(out, id, 1024, r); sum += out[r & 1023]; }
  printf("%.9f\n", sum);
}
