// Loading the plugin is all that each host needs.
// RUN: %clang -O2 -Rpass-analysis=hotlane-layout %s -o %t 2>&1 | FileCheck %s
// RUN: %t | FileCheck %s --check-prefix=OUT

// RUN: clang -O2 -S -emit-llvm %s -o %t.ll
// RUN: %llc -pass-remarks-analysis=hotlane-layout %t.ll -o %t.s 2>&1 | FileCheck %s
// RUN: llc -load %plugin -pass-remarks-analysis=hotlane-layout %t.ll -o %t.load.s 2>&1 | FileCheck %s
// RUN: diff %t.s %t.load.s
// RUN: %opt -O2 -S %t.ll | FileCheck %s --check-prefix=RECORD

// Records are written in the last optimizer run alone.
// RUN: %clang -O2 -flto=thin -c %s -o %t.thin.o
// RUN: %clang -O2 -flto=full -c %s -o %t.full.o
// RUN: llvm-dis %t.thin.o -o - | not grep hotlane.freq
// RUN: llvm-dis %t.full.o -o - | not grep hotlane.freq
// RUN: clang %lld %t.thin.o -o %t -Wl,-mllvm,-pass-remarks-analysis=hotlane-layout 2>&1 | FileCheck %s
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: clang %lld %t.full.o -o %t -Wl,-mllvm,-pass-remarks-analysis=hotlane-layout,--save-temps 2>&1 | FileCheck %s
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: llvm-dis %t.0.4.opt.bc -o - | FileCheck %s --check-prefix=RECORD

// With all three switches off, and at -O0, the output is stock's.
// DEFINE: %{off} = -mllvm -hotlane-enable-estimate=0 -mllvm -hotlane-enable-layout=0 -mllvm -hotlane-enable-false-deps=0
// RUN: clang -O2 -c %s -o %t.stock.o
// RUN: %clang -O2 %{off} -c %s -o %t.o && cmp %t.stock.o %t.o
// RUN: %clang -O2 -c %s -o %t.o && not cmp %t.stock.o %t.o
// RUN: clang -O0 -c %s -o %t.stock.o
// RUN: %clang -O0 -c %s -o %t.o && cmp %t.stock.o %t.o

// CHECK-COUNT-1: laid out steps:
// CHECK-NOT: laid out steps:
// RECORD: br i1 {{.*}} !hotlane.freq
// OUT: 111

int printf(const char *, ...);
volatile unsigned start = 27, odd;

__attribute__((noinline)) int steps(unsigned n) {
  int count = 0;
  for (; n != 1; count++) {
    if (n % 2)
      n = 3 * (odd = n) + 1;
    else
      n /= 2;
  }
  return count;
}

int main(void) { printf("%d\n", steps(start)); }
