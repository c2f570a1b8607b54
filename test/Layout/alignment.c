// DEFINE: %{run} = %clang --target=x86_64-linux-gnu -S -o - %s
// RUN: %{run} -O2 | FileCheck %s --check-prefixes=CHECK,SIZE,ASKED
// RUN: %{run} -O2 -mllvm -hotlane-refine=0 | FileCheck %s --check-prefixes=CHECK,FIXED,ASKED -DLOG=4
// RUN: %{run} -O2 -falign-loops=32 | FileCheck %s --check-prefixes=CHECK,FIXED,ASKED -DLOG=5
// RUN: %{run} -O2 -mllvm -max-bytes-for-alignment=3 | FileCheck %s --check-prefix=LIMIT
// RUN: %{run} -O2 -mllvm -align-all-blocks=3 | FileCheck %s --check-prefix=EVERY
// RUN: %{run} -O2 -mllvm -align-all-nofallthru-blocks=3 | FileCheck %s --check-prefix=JUMPED
// RUN: %{run} -Os | FileCheck %s --check-prefix=SMALL
// RUN: %{run} -Oz | FileCheck %s --check-prefix=SMALL

// The assembler's own padding still applies.
// RUN: %clang --target=x86_64-linux-gnu -O2 -c %s -mbranches-within-32B-boundaries -o %t.o
// RUN: llvm-objdump -d --disassemble-symbols=boundary %t.o | FileCheck %s --check-prefix=JCC
// JCC: {{[26ae]}}0: {{.*}} test
// JCC-NEXT: j

volatile int sink;

// CHECK-LABEL: loop:
// SIZE: .p2align 6, , {{[0-9]+$}}
// FIXED: .p2align [[LOG]]{{$}}
// CHECK-NEXT: .LBB0_
// LIMIT: .p2align 6, , 3
// SMALL-LABEL: loop:
// SMALL-NOT: .p2align
// SMALL: .Lfunc_end1:
void loop(void) {
  do
    sink;
  while (__builtin_expect(sink, 1));
}

// CHECK-LABEL: asked:
// ASKED: .p2align 7{{$}}
// ASKED-NEXT: .LBB1_
void asked(void) {
  [[clang::code_align(128)]] while (__builtin_expect(sink, 1))
    sink;
}

// EVERY-LABEL: branch:
// EVERY-COUNT-3: .p2align 3
// JUMPED-LABEL: branch:
// JUMPED-NOT: .p2align
// JUMPED: retq
// JUMPED-NEXT: .p2align 3
int branch(int x) {
  if (__builtin_expect(x, 0))
    return sink;
  sink = 1;
  return 2;
}

__attribute__((aligned(32))) void boundary(int x) {
  __asm__ volatile(".rept 30; cld; .endr" : "+r"(x) : : "cc");
  if (x)
    sink = 1;
}
