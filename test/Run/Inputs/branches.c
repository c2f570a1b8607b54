// Every kind of edge that a C function can have.

#include "common.h"

NOINLINE void empty(void) {}
NOINLINE void only_unreachable(void) { __builtin_unreachable(); }
NOINLINE void only_loop(void) { for (;;) {} }
NOINLINE unsigned one_block(unsigned n) { return n * 7; }

#ifdef __aarch64__
#define HALVE_OR_GOTO "lsr %w0, %w1, 1; tbnz %w1, 0, %l2; tbnz %w1, 1, %l3"
#else
#define HALVE_OR_GOTO "mov %1, %0; shr %0; jc %l2; test $1, %0; jnz %l3"
#endif

NOINLINE unsigned asm_goto(unsigned n) {
  unsigned half;
  while (n) {
    __asm__ goto(HALVE_OR_GOTO : "=&r"(half) : "r"(n) : "cc" : odd, next);
    note(half);
  next: // Reached both by falling through and from the assembly.
    n = half;
    continue;
  odd:
    if (half == 5)
      return half;
    n = half;
    note(~half);
  }
  return 1;
}

// A second copy of the block would define the symbol twice.
NOINLINE unsigned asm_with_label(unsigned n) {
  if (n & 1)
    note(1);
  else
    note(2), note(3);
  __asm__ volatile("only_once:");
  return n;
}

NOINLINE unsigned label_differences(unsigned n) {
  static const int offsets[] = {0, &&twice - &&add, &&skip - &&add, &&end - &&add};
  unsigned value = n, program = n | 3 << 6;
#define NEXT goto *(&&add + offsets[(program >>= 2) & 3])
  program <<= 2;
  NEXT;
add:
  value += 3;
  NEXT;
twice:
  note(value *= 2);
skip:
  NEXT;
end:
  return value;
}

NOINLINE unsigned jump_table(unsigned n) {
  static const volatile unsigned char code[] = {0, 3, 1, 4, 2, 5, 1, 6, 0, 2, 3, 5, 4, 1, 0, 7};
  for (unsigned at = n & 15, value = n;;)
    switch (code[at++]) {
    case 0: value += 5; break;
    case 1: value ^= value >> 2; break;
    case 2: note(value); // Falls through.
    case 3: value *= 3; break;
    case 4: break;
    case 5: if (value & 1) note(at); break;
    case 6: value = -value; break;
    case 7: return value;
    default: __builtin_unreachable();
    }
}

NOINLINE unsigned irreducible(unsigned n) {
  if (n & 1)
    goto second;
  if (n & 2)
    goto third;
  for (;;) {
    note(n += 3);
  second:
    if (n % 7 == 0)
      break;
    note(n += 1);
  third:
    if (n > 90)
      break;
    if (++n & 4)
      goto second;
  }
  return n;
}

// On x86, each == and != takes two branches.
NOINLINE unsigned nan_compares(unsigned n) {
  static const volatile double values[] = {0, 1, __builtin_nan(""), -1};
  double a = values[n & 3], b = values[n >> 2 & 3];
  for (unsigned round = 0; a != b && round < 4; a = values[round++])
    note(round);
  if (__builtin_expect(a == values[n >> 4], 0))
    note(5);
  else if (!(a < b))
    note(6), note(7);
  return a == b ? 1 : one_block(n);
}

NOINLINE unsigned atomic_loops(unsigned n) {
  static _Atomic unsigned word;
  static _Atomic float real;
  unsigned seen = word;
  while (!__c11_atomic_compare_exchange_weak(&word, &seen, seen * 3 + n, 5, 5)) {}
  real += 1;
  return __c11_atomic_fetch_nand(&word, n, 0) + __c11_atomic_fetch_max(&word, n, 0) + (int)real;
}

NOINLINE unsigned pong(unsigned n);
NOINLINE unsigned ping(unsigned n) {
  if (n < 2)
    return n;
  if (n & 1)
    __attribute__((musttail)) return pong(n * 3 + 1);
  note(n);
  __attribute__((musttail)) return pong(n / 2);
}
unsigned pong(unsigned n) {
  if (n % 5 == 0)
    __attribute__((musttail)) return one_block(n);
  __attribute__((musttail)) return ping(n);
}

NOINLINE __attribute__((noreturn)) void noreturn_ends(unsigned n) {
  if (n == 0)
    __builtin_trap();
  if (n == 1)
    only_loop();
  printf("end\n");
  exit(0);
}

int main(void) {
  TRY(asm_goto);
  TRY(asm_with_label);
  TRY(label_differences);
  TRY(jump_table);
  TRY(irreducible);
  TRY(nan_compares);
  TRY(atomic_loops);
  TRY(ping);
  noreturn_ends(sum | 2);
}
