// flags:
/* Sign extension of bytes unpacks into undefined registers: rescaling 8-bit weights. */
#include "stall.h"
NOINLINE void requantize(int8_t *restrict out, const int8_t *q, int n, float step) {
  for (int i = 0; i < n; i++) out[i] = q[i] * step + 0.5f;
}
static int8_t q[2048], out[2048];
int main(void) {
  long sum = 0;
  for (int i = 0; i < 2048; i++) q[i] = next_random();
  for (int r = 0; r < 40000; r++) { requantize(out, q, 2048, 0.125f * (r & 7)); sum += out[r & 2047]; }
  printf("%ld\n", sum);
}
