// flags: -fno-math-errno
/* minsize folds the load into sqrtss and adds no xor, so each root waits for the one before. */
#include "stall.h"
#ifdef __clang__
__attribute__((minsize))
#endif
NOINLINE void magnitudes(float *out, const float *power, const int *bin, long n) {
  for (long i = 0; i < n; i++) out[i] = sqrtf(power[bin[i]]) * 0.5f;
}
static float power[1024], out[1024];
static int bin[1024];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 1024; i++) { power[i] = i; bin[i] = next_random() % 1024; }
  for (int r = 0; r < 6000; r++) { magnitudes(out, power, bin, 1024 - (r & 1)); sum += out[r & 511]; }
  printf("%.3f\n", sum);
}
