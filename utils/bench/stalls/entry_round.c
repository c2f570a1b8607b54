// flags: -march=x86-64-v2
/* Function entry, roundsd: a damped sawtooth (needs SSE4.1). */
#include "stall.h"
NOINLINE double sawtooth(double x) {
  double cell = floor(x);
  return (x - cell) / (1.0 + cell * cell);
}
static double v[2048], o[2048];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 2048; i++) v[i] = i * 0.37;
  for (int r = 0; r < 10000; r++) {
    for (int i = 0; i < 2048; i++) o[i] = sawtooth(v[i]);
    sum += o[r & 2047]; v[r & 2047] += 0.5;
  }
  printf("%.9f\n", sum);
}
