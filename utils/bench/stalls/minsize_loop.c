// flags:
/* A minsize function (-Oz) gets no xor at all, even inside its own loop. */
#include "stall.h"
#ifdef __clang__
__attribute__((minsize))
#endif
NOINLINE void to_celsius(double *out, const int *raw, long n) {
  for (long i = 0; i < n; i++) out[i] = (raw[i] * 0.01 - 32.0) / 1.8;
}
static int raw[2048];
static double out[2048];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 2048; i++) raw[i] = i * 7919 % 10007;
  for (int r = 0; r < 3000; r++) { to_celsius(out, raw, 2048 - (r & 1)); sum += out[r & 1023]; }
  printf("%.3f\n", sum);
}
