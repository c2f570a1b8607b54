// flags:
/* Dividing bytes takes cwd and a 16-bit idiv; cwd merges into the previous remainder. */
#include "stall.h"
NOINLINE void quotients(int8_t *restrict out, const int8_t *a, const int8_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] / b[i];
}
static int8_t a[2048], b[2048], out[2048];
int main(void) {
  long sum = 0;
  for (int i = 0; i < 2048; i++) { a[i] = next_random(); b[i] = 1 + next_random() % 100; }
  for (int r = 0; r < 4000; r++) { quotients(out, a, b, 2048 - (r & 1)); sum += out[r & 1023]; }
  printf("%ld\n", sum);
}
