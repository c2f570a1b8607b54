// flags: -march=x86-64-v4
/* On Zen 4 and 5, a zero-masked vexpand waits for its destination: unpacking sparse rows. */
#include "stall.h"
#include <immintrin.h>
NOINLINE void densify(float *out, const float *packed, const uint16_t *mask, int n, float norm) {
  for (int i = 0; i < n; i++) {
    __m512 row = _mm512_maskz_expandloadu_ps(mask[i], packed + i);
    _mm512_storeu_ps(out + 16 * i, _mm512_div_ps(_mm512_mul_ps(row, row), _mm512_set1_ps(norm)));
  }
}
static _Alignas(64) float packed[272], out[4096];
static uint16_t mask[256];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 256; i++) { packed[i] = i; mask[i] = next_random(); }
  for (int r = 0; r < 25000; r++) { densify(out, packed, mask, 256, 1 + (r & 7)); sum += out[r & 4095]; }
  printf("%.3f\n", sum);
}
