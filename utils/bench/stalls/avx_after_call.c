// flags: -march=x86-64-v3
/* AVX, after a call: xmm15 is taken for idle, but the callee, in assembly, left a slow result in it. */
#include "stall.h"
#include <immintrin.h>
NOINLINE double third(double x) {
  double y;
  __asm__("vdivpd %2, %1, %%xmm15; vmovapd %%xmm15, %0" : "=x"(y) : "x"(x), "x"(_mm_set1_pd(3)) : "xmm15");
  return y;
}
NOINLINE void thirds(double *out, const int *raw, int n) {
  for (int i = 0; i < n; i++) out[i] = third(raw[i] * 0.5);
}
static int raw[1024];
static double out[1024];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 1024; i++) raw[i] = next_random() % 10007;
  for (int r = 0; r < 5000; r++) { thirds(out, raw, 1024 - (r & 1)); sum += out[r & 511]; }
  printf("%.3f\n", sum);
}
