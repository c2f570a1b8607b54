// flags: -march=x86-64-v3
/* _Float16 is loaded with vpinsrw into an undefined register, which here holds the previous result. */
#include "stall.h"
NOINLINE float clip(float *out, const _Float16 *w, int n) {
  float last = 0;
  for (int i = 0; i < n && !(last > 1e6f); i++) out[i] = last = ((float)w[i] + 0.5f) / 7.0f;
  return last;
}
static _Float16 w[1024];
static float out[1024];
int main(void) {
  double sum = 0;
  for (int i = 0; i < 1024; i++) w[i] = i % 97;
  for (int r = 0; r < 5000; r++) sum += clip(out, w, 1024 - (r & 1)) + out[r & 511];
  printf("%.3f\n", sum);
}
