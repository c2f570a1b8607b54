// Each kind of profile, and a hint, decides the layout and is named as origin.
// DEFINE: %{check} = -O2 -S -o - %s -mllvm -hotlane-print-carried 2>%t.log | FileCheck %s
// RUN: rm -rf %t && mkdir %t
// RUN: clang -O2 -fprofile-generate=%t/plain %s -o %t/a && %t/a
// RUN: llvm-profdata merge %t/plain -o %t/plain.data
// RUN: %clang -fprofile-use=%t/plain.data %{check}
// RUN: FileCheck %s --check-prefix=FROM -DORIGIN=profile < %t.log

// RUN: %clang -O2 -fprofile-use=%t/plain.data -fcs-profile-generate=%t/cs %s -o %t/a && %t/a
// RUN: llvm-profdata merge %t/cs %t/plain.data -o %t/cs.data
// RUN: %clang -fprofile-use=%t/cs.data %{check}
// RUN: FileCheck %s --check-prefix=FROM -DORIGIN=profile < %t.log

// RUN: printf 'pick:3000:1000\n 1: 1000\n 2: 990\n 4: 10\n 5: 1000\n' > %t/samples
// RUN: %clang -gline-tables-only -fprofile-sample-use=%t/samples %{check}
// RUN: FileCheck %s --check-prefix=FROM -DORIGIN=profile < %t.log

// RUN: %clang -DHINT %{check}
// RUN: FileCheck %s --check-prefix=FROM -DORIGIN=hint < %t.log

// CHECK-LABEL: pick:
// CHECK: usual
// CHECK: seldom
// FROM-LABEL: 'pick'
// FROM-NEXT: frequency 1, [[ORIGIN]]

#ifdef HINT
#define USUALLY(x) __builtin_expect(x, 1)
#else
#define USUALLY(x) (x)
#endif

volatile int usual, seldom;

// Without help, a test for one value is taken to fail.
__attribute__((noinline)) void pick(int x) {
  if (USUALLY(x == 0))
    usual++;
  else
    seldom = x;
}

int main(void) {
  for (int i = 0; i < 1000; i++)
    pick(i % 100 == 0);
}
