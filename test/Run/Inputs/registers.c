// False dependencies next to values that a careless fix would destroy.

#include "common.h"

typedef unsigned char u8;
typedef unsigned short u16;

static volatile double real = 1.5;
static volatile u8 bytes[4] = {3, 200, 7, 91};

// Each write keeps the rest of its register alive.
NOINLINE unsigned merged_bytes(unsigned n) {
  unsigned word = n * 0x01020304;
  for (unsigned i = 0; i < n; ++i) {
    word = (word & ~0xffu) | bytes[i & 3];
    word = word << 7 | word >> 25;
    word = (word & ~0xffffu) | (u16)(word >> bytes[0]);
  }
  return word;
}

// Each compare feeds several instructions, so no xor may come between them.
NOINLINE unsigned live_flags(unsigned n) {
  unsigned total = 0;
  for (unsigned i = 0; i < n; ++i) {
    unsigned product;
    total += __builtin_mul_overflow(total, i * 99991, &product);
    bytes[1] = total < n;
    bytes[2] = total == n;
    total = (total > n ? product / 3 : i) + __builtin_popcount(total) + __builtin_ctz(i | 64);
  }
  return total;
}

#define CONVERTS(name, convention)                                             \
  NOINLINE convention static double name##_callee(unsigned n, double a) {      \
    for (unsigned i = 0; i < n; ++i)                                           \
      a += (int)(i * i) / (a + 1) + (float)(int)n;                             \
    return a;                                                                  \
  }                                                                            \
  NOINLINE unsigned name(unsigned n) {                                         \
    double a = real, b = real * 2, c = real * 3, d = real * 4, e = real * 5;   \
    double f = real * 6, g = real * 7, h = real * 8, i = real * 9;             \
    double result = name##_callee(n, a);                                       \
    return ((((result * a + b) * c + d) * e + f) / g + h) / i;                 \
  }

// The caller keeps its values in registers that the callee must not zero.
CONVERTS(plain, )
#ifdef __x86_64__
CONVERTS(windows, __attribute__((ms_abi)))
CONVERTS(preserving, __attribute__((preserve_all)))
#endif

int main(void) {
  TRY(merged_bytes);
  TRY(live_flags);
  TRY(plain);
#ifdef __x86_64__
  TRY(windows);
  TRY(preserving);
#endif
}
