// The campaign notices a difference, and saves a command that repeats it. An option of LLVM's plants the difference.
// RUN: rm -rf %t.failures
// RUN: not %campaign files %s --modes=O2 --shuffles=0 --option=-align-all-functions=12 | FileCheck %s
// RUN: cmp %s %t.failures/saves-failures-O2-0/saves-failures.c
// RUN: not env HOTLANE_CACHE=%t.cache %t.failures/saves-failures-O2-0/repeat | FileCheck %s

// CHECK: FAILED saves-failures-O2-0: the output differs
// CHECK: 0 passed, 1 failed

int printf(const char *, ...);

void first(void) {}
void second(void) {}

int main(void) { printf("%ld\n", (long)second - (long)first); }
