// With other branch weights, LLVM's hardening can poison the stack pointer on a path that really runs. So such code is
// stock's.
// RUN: clang -O2 -mspeculative-load-hardening -S %S/../Run/Inputs/branches.c -w -o %t.stock
// RUN: %clang -O2 -mspeculative-load-hardening -S %S/../Run/Inputs/branches.c -w -o - | diff - %t.stock
// RUN: %clang -O2 -c %s -o %t.o -Rpass-missed=hotlane-layout 2>&1 | grep "it hardens speculative loads"
__attribute__((speculative_load_hardening)) int load(int *p, int n) { return n < 9 ? p[n] : 0; }
