// flags: -march=x86-64-v3
/* Function entry, movb: the byte merges into the register that returned the last call's result. */
#include "stall.h"
NOINLINE uint64_t field_hash(uint64_t word, uint8_t width, uint64_t key) {
  uint64_t h = (word >> (56 - width)) * key;
  h = (h ^ h >> 32) * key;
  return (h ^ h >> 29) * key;
}
static uint64_t word[1024], out[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) word[i] = next_random();
  for (int r = 0; r < 7000; r++) {
    for (int i = 0; i < 1024; i++) out[i] = field_hash(word[i], i & 31, 0x9e3779b97f4a7c15u + r);
    sum += out[r & 1023];
  }
  printf("%llu\n", (unsigned long long)sum);
}
