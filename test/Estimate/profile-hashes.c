// A profile made with Hotlane fits a build without it, and the other way round,
// even where a hint that only Hotlane keeps would change the flow graph.
// RUN: rm -rf %t && mkdir %t
// DEFINE: %{use} = -O2 -Werror -Wprofile-instr-out-of-date -Wbackend-plugin -S -emit-llvm %s -o -
// RUN: clang -O2 -fprofile-generate=%t/stock %s -o %t/a && %t/a
// RUN: %clang -O2 -fprofile-generate=%t/ours %s -o %t/a && %t/a
// RUN: llvm-profdata merge %t/stock -o %t/stock.data
// RUN: llvm-profdata merge %t/ours -o %t/ours.data
// RUN: %clang -fprofile-use=%t/stock.data %{use} | FileCheck %s
// RUN: clang -fprofile-use=%t/ours.data %{use} | FileCheck %s

// RUN: clang -O2 -fprofile-use=%t/stock.data -fcs-profile-generate=%t/cs-stock %s -o %t/a && %t/a
// RUN: %clang -O2 -fprofile-use=%t/ours.data -fcs-profile-generate=%t/cs-ours %s -o %t/a && %t/a
// RUN: llvm-profdata merge --text %t/cs-stock %t/stock.data -o %t/stock.text
// RUN: llvm-profdata merge --text %t/cs-ours %t/ours.data -o %t/ours.text
// RUN: diff %t/stock.text %t/ours.text

// CHECK: define {{.*}} @pick({{.*}} !prof ![[ENTRIES:[0-9]+]]
// CHECK: ![[ENTRIES]] = !{!"function_entry_count", i64 1000}

// Without a profile, the hint does keep a branch that stock merges.
// RUN: %clang -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=HINTED
// RUN: clang -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=MERGED
// HINTED-LABEL: @pick(
// HINTED-COUNT-2: br i1
// HINTED: ret void
// HINTED-LABEL: @main(
// MERGED-LABEL: @pick(
// MERGED: {{and|or|select}} i1
// MERGED-LABEL: @main(

volatile int sink;

static inline int rare(int x) { return __builtin_expect(x > 900, 0); }

__attribute__((noinline)) void pick(int x, int y) {
  if (rare(x) && y > 3)
    sink = x;
}

int main(void) {
  for (int i = 0; i < 1000; i++)
    pick(i, i % 7);
}
