// flags:
/* Function entry, setcc: a predicate's result merges into the hash that its caller made of the last one. */
#include "stall.h"
NOINLINE _Bool precedes(int a, int b) { return a < b; }
static int v[1025];
static uint32_t out[1024];
uint32_t key = 2654435761u;
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1025; i++) v[i] = next_random();
  for (int r = 0; r < 6000; r++) {
    for (int i = 0; i < 1024; i++) out[i] = (precedes(v[i], v[i + 1]) + r) * key % 4093;
    sum += out[r & 1023];
  }
  printf("%llu\n", (unsigned long long)sum);
}
