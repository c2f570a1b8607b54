// flags:
/* After a call: the callee's last result sits in a scratch register (a regmask is not a definition). */
#include "stall.h"
NOINLINE double damp(double x) { return x / (1.0 + x * x); }
NOINLINE double advance(double x, int step) {
  double d = damp(x);
  double t = step;
  return d + t / (t * t + 4.0) / (t + 7.0);
}
int main(void) {
  double x = 0.25;
  for (int i = 0; i < 2400000; i++) x = advance(x, i & 1023);
  printf("%.12f\n", x);
}
