// RUN: clang -O2 -S -emit-llvm %s -o - | grep "call.* @step("
// RUN: %clang -O2 -c %s -o %t.o -Rpass=hotlane-inline 2>&1 | FileCheck %s --implicit-check-not=remark:
// CHECK: remark: inlining step into hot under a threshold of

// DEFINE: %{none} = %clang -O2 -c %s -o %t.o -Rpass=hotlane-inline
// RUN: %{none} -Os 2>&1 | count 0
// RUN: %{none} -fno-inline 2>&1 | count 0
// RUN: %{none} -Wframe-larger-than=1000 2>&1 | count 0
// RUN: %{none} -mllvm -hotlane-keep-size 2>&1 | count 0
// RUN: %{none} -mllvm -inline-threshold=100 2>&1 | count 0

void use(int *), note(int);
#define FOUR(x) note(x), note(x + 1), note(x + 2), note(x + 3)
#define BODY                                                                   \
  if (__builtin_expect(x < 0, 0))                                              \
    FOUR(x), FOUR(x * 3), FOUR(x * 5);                                         \
  return x * 7;

int step(int x) { BODY }
int seldom(int x) { BODY }
__attribute__((noinline)) int forbidden(int x) { BODY }
int deep(int x) {
  int slots[100];
  use(slots);
  BODY
}

int hot(const int *items, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i)
    sum += step(items[i]) + forbidden(i) + deep(i);
  return __builtin_expect(sum == 77, 0) ? seldom(count) : sum;
}
