// REQUIRES: x86-64-host
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected
// RUN: %clang -O2 -g -fverify-intermediate-code %s -o %t -Rpass=hotlane-thread 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %t | diff - %t.expected
// CHECK: remark: {{[0-9]+}} ways into a switch in words jump straight to their state

// One dispatch is left, for the first state.
// RUN: %clang -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// IR-LABEL: @words(
// IR-NOT: select
// IR: switch i32
// IR-NOT: {{switch i32|select}}
// IR-LABEL: @secret(
// IR: select

// RUN: %clang -Os -c %s -o %t.o -Rpass=hotlane-thread 2>&1 | count 0
// RUN: %clang -O2 -c %s -o %t.o -Rpass=hotlane-thread -mllvm -hotlane-keep-size 2>&1 | count 0

#include <stdio.h>

#define MACHINE                                                                \
  for (;;)                                                                     \
    switch (state) {                                                           \
    case 0: sum += *text; state = *text++ > 'm' ? 1 : 2; break;                \
    case 1: sum *= 3; state = *text ? 3 : 5; break;                            \
    case 2: sum ^= sum >> 3; state = *text == ' ' ? 4 : *text ? 0 : 5; break;  \
    case 3: sum -= *text++; state = 2; break;                                  \
    case 4: sum *= 5; state = 0; break;                                        \
    default: return sum;                                                       \
    }

__attribute__((noinline)) unsigned words(const char *text, int state, unsigned sum) { MACHINE }

__attribute__((noinline, annotate("hotlane-keep-selects")))
unsigned secret(const char *text, int state, unsigned sum) { MACHINE }

int main(void) {
  for (volatile int state = 0; state < 6; ++state)
    printf("%u %u\n", words("pack my box with five dozen jugs", state, 1), secret("a quiz", state, 2));
}
