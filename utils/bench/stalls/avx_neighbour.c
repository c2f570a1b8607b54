// flags: -march=x86-64-v3
/* AVX, function entry: xmm15 is assumed idle, but the function called just before left a slow result in it. */
#include "stall.h"
#define D 14
NOINLINE double to_unit(int code) { return code / 1000.0; }
NOINLINE void linearise(double *v, int n, const double *coef) {
  double c[D];
  for (int j = 0; j < D; j++) c[j] = coef[j];
  for (int i = 0; i < n; i++) {
    double x = v[i], y = c[0];
    if (x < 0) break;
    for (int j = 1; j < D; j++) y = y * x + c[j];
    v[i] = y;
  }
}
static int adc[1024];
static double coef[D], v[1024];
int channels = 2;
int main(void) {
  double sum = 0;
  for (int j = 0; j < D; j++) coef[j] = 1.0 / (j + 1);
  for (int i = 0; i < 1024; i++) adc[i] = i * 7919 % 1000;
  for (int r = 0; r < 3600; r++) {
    for (int i = 0; i < 1024; i += 2) {
      v[i] = to_unit(adc[i]);
      v[i + 1] = to_unit(adc[i + 1]);
      linearise(v + i, channels, coef);
    }
    sum += v[r & 1023];
  }
  printf("%.3f\n", sum);
}
