/* Integer, scalar and vector code that is full of false dependencies.
   It prints one checksum. */
#include <stdio.h>

#define NOINLINE __attribute__((noinline))
#define N 203
typedef unsigned long long u64;

static u64 words[N], sum;
static signed char bytes[N];
static short shorts[N];
static float floats[N];
static double doubles[N];

static void mix(u64 x) { sum = (sum ^ x) * 0x9e3779b97f4a7c15u + (sum >> 29); }

NOINLINE static void bits(u64 key) {
  for (int i = 0; i < N; i++) {
    u64 x = words[i] | 1;
    words[i] = (__builtin_clzll(x) + __builtin_ctzll(x << (i & 31)) +
                __builtin_popcountll(x) + (x & (x - 1)) + (x >> (56 - (i & 15)))) *
               key % 1000000007;
  }
}

NOINLINE static void conditions(int limit, u64 key) {
  for (int i = 1; i < N; i++) {
    unsigned char low = shorts[i] < limit, high = bytes[i - 1] > bytes[i];
    unsigned short port = 50000 - shorts[i - 1];
    words[i] += ((low & high) + (unsigned char)(bytes[i] + i) + key) * key % 65521 * port;
    bytes[i] ^= (low | (words[i - 1] > words[i])) + (port >> 8);
  }
}

NOINLINE static void vectors(float gain) {
  for (int i = 0; i < N; i++)
    floats[i] = shorts[i] * gain;
  for (int i = 0; i < N; i++)
    shorts[i] = (int)(bytes[i] * gain) + (floats[i] < 0 ? -1 : 0);
}

NOINLINE static double ratio(int a, float b) { return a / (b * (double)b + 1); }

NOINLINE static void scalars(double scale) {
  for (int i = 0; i < N; i++) {
    if (bytes[i] == 3)
      continue;
    doubles[i] = ratio(shorts[i], floats[i]) + (int)words[i] * scale;
  }
  for (int i = 0; i < N && doubles[i] != 0.5; i++)
    floats[i] = __builtin_sqrtf((float)(unsigned short)words[i]) + (float)doubles[i];
}

int main(void) {
  for (int i = 0; i < N; i++) {
    mix(i + 1);
    words[i] = sum, bytes[i] = sum >> 20, shorts[i] = sum >> 40;
  }
  for (int round = 1; round < 20; round++) {
    bits(sum | 1);
    conditions(round - 9, sum);
    vectors(round * 0.25f);
    scalars(round * 0.5);
    for (int i = 0; i < N; i++)
      mix(words[i] + bytes[i] + shorts[i] + (long long)floats[i] + (long long)doubles[i]);
  }
  printf("%llx\n", sum);
}
