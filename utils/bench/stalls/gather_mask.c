// flags: -march=x86-64-v4
/* A gather's mask of all ones is made from k0, which holds the comparison of the values gathered before. */
#include "stall.h"
#include <immintrin.h>
NOINLINE void above(uint16_t *out, const float *table, const __m512i *index, int n, float limit) {
  for (int i = 0; i < n; i++) {
    __m512 x = _mm512_i32gather_ps(index[i], table, 4);
    out[i] = _mm512_cmp_ps_mask(_mm512_sqrt_ps(_mm512_sqrt_ps(x)), _mm512_set1_ps(limit), _CMP_GT_OQ);
  }
}
static float table[1024];
static _Alignas(64) int where[4096];
static uint16_t out[256];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 4096; i++) { table[i & 1023] = next_random() % 10000; where[i] = next_random() % 1024; }
  for (int r = 0; r < 4000; r++) { above(out, table, (const __m512i *)where, 256, r % 10); sum += out[r & 255]; }
  printf("%llu\n", (unsigned long long)sum);
}
