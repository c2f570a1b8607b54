// flags:
/* PH -> A -> B -> C -> D with a back edge to A: the conversion is in B, which no back edge enters. */
#include "stall.h"
NOINLINE long walk(const long *v, double *out, long n, long *skipped) {
  long done = 0;
  for (long i = 0; i < n; i++) {                    /* A */
    if (v[i] < 0) { skipped[i & 7]++; continue; }
    double x = v[i];                                /* B */
    x = (x * 0.25 + 3.0) / 7.0;
    if (x > 1e9) { skipped[8] += v[i]; x = 0; out[n] += 1; }   /* C */
    out[i] = x;                                     /* D */
    done++;
  }
  return done;
}
static long v[2048], skipped[9];
static double out[2049];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 2048; i++) v[i] = i % 512 ? i * 7919 % 10007 : -1;
  for (int r = 0; r < 9000; r++) sum += walk(v, out, 2048, skipped) + out[r & 2047];
  printf("%.3f\n", sum);
}
