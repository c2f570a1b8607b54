// The tools that move code after layout can still do so, copies included.
// REQUIRES: x86-64-host
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -O2 -fprofile-generate=. %s -o train && ./train > wanted
// RUN: llvm-profdata merge *.profraw -o profile
// DEFINE: %{build} = %clang -O2 -fprofile-use=profile %s
// DEFINE: %{same} = -o a && ./a | diff - wanted

// RUN: %{build} -S -o - -Rpass-analysis=hotlane-layout 2> remarks | FileCheck %s --check-prefix=LAST
// RUN: FileCheck %s --check-prefix=COPIED < remarks
// COPIED: laid out kernel: {{.*}} {{[1-9][0-9]*}} copied
// LAST: .p2align 6{{$}}
// LAST-NEXT: .type step,
// LAST-LABEL: kernel:
// LAST: ret
// LAST: call{{.*}} never
// LAST-NOT: call{{.*}} step
// LAST: .Lfunc_end

// RUN: %{build} -fsplit-machine-functions %{same}
// RUN: llvm-objdump -d --disassemble-symbols=kernel.cold a | FileCheck %s --check-prefix=COLD
// COLD-NOT: <step>
// COLD: <never>
// COLD-NOT: <step>

// RUN: %{build} -fbasic-block-sections=all %{same}

// Every block has an id of its own, which a cluster list can name.
// RUN: %{build} -fbasic-block-address-map %{same}
// RUN: llvm-readobj --bb-addr-map a | sed -n '/Name: kernel/,/Name:/s/ *ID: //p' > ids
// RUN: sort ids | uniq -d | count 0
// RUN: printf 'v1\nf kernel\nc 0 ' > clusters && sed 1d ids | tac | xargs >> clusters
// RUN: %{build} -fbasic-block-sections=list=clusters -Werror %{same}

// RUN: %{build} -fuse-ld=lld -Wl,--emit-relocs -o linked
// RUN: llvm-bolt linked -reorder-blocks=reverse -strict %{same}

#include <stdio.h>

volatile unsigned sink;

__attribute__((noinline)) void never(unsigned x) { printf("%u\n", x); }

__attribute__((noinline)) unsigned step(unsigned x) {
  return x * 1664525 + 1013904223;
}

__attribute__((noinline)) unsigned kernel(unsigned x) {
  for (int i = 0; i < 100; ++i) {
    x = step(x);
    if (sink == 12345) {
      never(x);
      never(i);
    }
    if (x >> 29 == 0)
      sink = step(x) | 1 << 20;
    else
      sink = 1, sink = 2;
  }
  return x;
}

int main(void) {
  unsigned x = 1;
  for (int i = 0; i < 1000; ++i)
    x = kernel(x);
  printf("%u\n", x);
}
