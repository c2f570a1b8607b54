// flags:
/* SSE2 sign extension is punpcklwd into an undefined register: volume control on 16-bit audio. */
#include "stall.h"
NOINLINE void volume(int16_t *restrict o, const int16_t *a, int n, float gain) {
  for (int i = 0; i < n; i++) o[i] = a[i] * gain;
}
static int16_t in[2048], out[2048];
int main(void) {
  long sum = 0;
  for (int i = 0; i < 2048; i++) in[i] = i * 7919;
  for (int r = 0; r < 30000; r++) { volume(out, in, 2048, 0.5f + (r & 7) * 0.05f); sum += out[r & 2047]; }
  printf("%ld\n", sum);
}
