// RUN: printf 'f:30000:10000\n 1: 10000\n 2: 9990\n 4: 10\n 5: 10000\n' > %t
// RUN: %clang -O2 -gline-tables-only -fprofile-sample-use=%t -Wmisexpect -Werror -S -o - %s | FileCheck %s
// CHECK-NOT: fast
// CHECK: slow
void fast(void), slow(void);
static inline int rare(int x) { return __builtin_expect(x < 0, 0); }

void f(int x) {
  if (rare(x))
    slow();
  else
    fast();
  fast();
}
