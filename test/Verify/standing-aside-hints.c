// A hint that stock loses is recovered only in a function that is in scope.
// RUN: %clang --target=x86_64-linux-gnu -O2 -S -emit-llvm %s -o - | FileCheck %s

void work(void);
static int rarely(int value) { return __builtin_expect(value, 0); }

// CHECK-LABEL: @handled
// CHECK: br i1 {{.*}} !prof
void handled(int n) {
  if (rarely(n))
    work();
}

// CHECK-LABEL: @left
// CHECK-NOT: !prof
// CHECK: ret void
void left(int n) {
  __asm__ volatile(".cfi_undefined rip");
  if (rarely(n))
    work();
}
