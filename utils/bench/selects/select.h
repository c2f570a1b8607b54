// What the cases share. Each is a loop that -DBEST gives its hand-tuned form.
#include <stdint.h>
#include <stdio.h>

#ifdef BEST
#define COIN(test) __builtin_unpredictable(test)
#define STEADY(value) __asm__ volatile("" : "+r"(value))
#else
#define COIN(test) (test)
#define STEADY(value) (void)0
#endif

enum { SIZE = 1 << 18 };
// More noise than a predictor can learn; the same, sorted; and a slow wave.
static uint32_t noise[SIZE], sorted[SIZE], wave[SIZE], out[SIZE];

__attribute__((noinline)) uint32_t kernel(uint32_t size, uint32_t sum);

int main(int argc, char **argv) {
  uint64_t seed = argc;
  for (uint32_t i = 0; i < SIZE; ++i) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    noise[i] = seed >> 32;
    sorted[i] = i << 14;
    wave[i] = i >> 10 & 1 ? noise[i] | 1u << 31 : noise[i] >> 1;
  }
  volatile uint32_t size = SIZE;
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; ++round) {
    __asm__ volatile("" : : "r"(noise), "r"(sorted), "r"(wave), "r"(out) : "memory");
    sum = kernel(size, sum);
  }
  printf("%u %u\n", sum, out[77]);
}
