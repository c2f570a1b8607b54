// Where x86 describes a frame by an expression, LLVM cannot mend the unwind
// table after a change of order. Such a function is left to stock.
// REQUIRES: x86-64-host
// RUN: %clangxx -O2 -w -fno-omit-frame-pointer -Rpass-missed=hotlane-layout %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %t

volatile int seen;

__attribute__((noinline)) void use(void *a, void *b, int n) {
  asm volatile("" : : "r"(a), "r"(b) : "memory");
  if (n == 3)
    throw n;
}

// CHECK: remark: left {{.*}}base{{.*}}: it may overwrite the base pointer
__attribute__((noinline)) int base(int n) {
  alignas(64) char aligned[64];
  char variable[n + 1];
  asm volatile("" : : : "rbx");
  use(aligned, variable, 0);
  if (n & 1)
    use(aligned, variable, n), seen = 1;
  else
    use(variable, aligned, n + 1), seen = 2, seen = 5;
  return seen;
}

// With a fixed frame there is no base pointer.
void fixed(int n) {
  asm volatile("" : : : "rbx");
  use(0, 0, n);
}

// CHECK: remark: left {{.*}}frame{{.*}}: it overwrites the frame pointer
void frame() { asm volatile("" : : : "rbp"); }

// CHECK: remark: left {{.*}}directive{{.*}}: its inline assembly has unwind directives
void directive() { asm volatile(".cfi_undefined rip"); }

int main() {
  int caught = 0;
  for (int n = 0; n < 6; ++n)
    try {
      base(n);
    } catch (int) {
      ++caught;
    }
  return caught != 2;
}
