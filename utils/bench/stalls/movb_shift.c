// flags: -march=x86-64-v3
/* "56 - width" becomes movb $56 into the low byte of a register that holds the previous, slow result. */
#include "stall.h"
NOINLINE void unpack(uint64_t *out, const uint64_t *word, const uint8_t *width, int n, uint64_t mul) {
  for (int i = 0; i < n; i++) out[i] = (word[i] >> (56 - width[i])) * mul % 1000003;
}
static uint64_t word[1024], out[1024];
static uint8_t width[1024];
int main(void) {
  uint64_t sum = 0;
  for (int i = 0; i < 1024; i++) { word[i] = i * 0x9e3779b97f4a7c15u; width[i] = 1 + i % 40; }
  for (int r = 0; r < 9000; r++) { unpack(out, word, width, 1024, r | 1); sum += out[r & 1023]; }
  printf("%llu\n", (unsigned long long)sum);
}
