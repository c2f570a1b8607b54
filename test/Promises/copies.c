// Debuggers and profilers see a loop that was copied onto itself as the one loop that it is.
// REQUIRES: x86-64-host
// RUN: %clang -O2 -g %s -o %t -Rpass-analysis=hotlane-layout 2>&1 | grep -E "laid out find.* [1-9] copied"
// RUN: gdb -nx -q -batch -ex 'break find' -ex run -ex 'watch truth' -ex 'continue 2' -ex continue -ex 'print cur == truth' \
// RUN:   -ex continue -ex 'print cur == truth' %t | FileCheck %s --check-prefix=VALUE
// VALUE: $1 = 1
// VALUE: $2 = 1
// RUN: gdb -nx -q -batch -ex 'break %(line+15)' -ex 'ignore 1 99' -ex run -ex 'info breakpoints' %t | grep "hit 9 times"

// The discriminator 9 holds a duplication factor of 2.
// RUN: %clang -O2 -gline-tables-only -fdebug-info-for-profiling -S -o - %s | grep 'copies.c:%(line+12):' \
// RUN:   | FileCheck %s --check-prefix=FACTOR
// FACTOR-COUNT-2: discriminator 9
volatile int truth, sink;

__attribute__((noinline)) int find(const int *p, const int *end) {
  int prev = 0;
  for (; __builtin_expect(p != end, 1); p++) {
    int t = *p;
    if (__builtin_expect(t < 0, 0))
      break;
    int cur = t;
    truth = cur;
    sink = prev;
    prev = cur;
  }
  return prev;
}

int values[] = {10, 20, 30, 40, 50, 60, 70, 80, 90};
int main(void) { return find(values, values + 9) != 90; }
