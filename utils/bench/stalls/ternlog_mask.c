// flags: -mavx512f
/* Without AVX-512DQ a mask becomes a vector through an all-ones vpternlog, which reads its register. */
#include "stall.h"
#include <immintrin.h>
NOINLINE void spread(__m512i *out, const uint16_t *mask, int n, int key) {
  for (int i = 0; i < n; i++) {
    __m512i lanes = _mm512_maskz_set1_epi32(mask[i], -1);
    lanes = _mm512_mullo_epi32(_mm512_shuffle_epi32(lanes, _MM_PERM_ABCD), _mm512_set1_epi32(key));
    out[i] = _mm512_mullo_epi32(lanes, lanes);
  }
}
static __m512i out[256];
static uint16_t mask[256];
int main(void) {
  uint32_t sum = 0;
  for (int i = 0; i < 256; i++) mask[i] = next_random();
  for (int r = 0; r < 40000; r++) { spread(out, mask, 256, r); sum += _mm512_cvtsi512_si32(out[r & 255]); }
  printf("%u\n", sum);
}
