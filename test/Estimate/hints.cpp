// A hint reaches the branch that it decides. Stock drops each of these.
// RUN: %clangxx -std=c++20 -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clangxx -std=c++20 -O2 -flto=thin -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang++ -std=c++20 -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=STOCK
// RUN: %clangxx -std=c++20 -O2 -mllvm -hotlane-enable-estimate=0 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=STOCK
// STOCK-NOT: branch_weights

// In the code, the arm that the hint favours comes first.
// RUN: %clangxx -std=c++20 -O2 -fno-optimize-sibling-calls -S %s -o - | FileCheck %s --check-prefix=ASM

extern "C" {
// The names lead the estimator to expect the opposite of the hints.
void fatal_error(), work();
bool ask();
struct Guard { ~Guard(); };
#define BOTH(test) if (test) fatal_error(); else work()

static inline int large(int v) { return __builtin_expect(v > 3, 1); }
static inline bool small(int v) { return !large(v); }
static inline bool marked(int v) { if (v > 3) [[likely]] return true; return false; }
static inline bool mostly(int v) { return __builtin_expect_with_probability(v > 3, 1, 0.75); }

// CHECK-LABEL: @predicate(
// CHECK: br i1 {{.*}} !prof
// ASM-LABEL: predicate:
// ASM-NOT: work
// ASM: fatal_error
void predicate(int v) { BOTH(large(v)); }

// CHECK-LABEL: @negated(
// CHECK: br i1 {{.*}} !prof
// ASM-LABEL: negated:
// ASM-NOT: work
// ASM: fatal_error
void negated(int v) { BOTH(!small(v)); }

// CHECK-LABEL: @attribute(
// CHECK: br i1 {{.*}} !prof
// ASM-LABEL: attribute:
// ASM-NOT: work
// ASM: fatal_error
void attribute(int v) { BOTH(marked(v)); }

// CHECK-LABEL: @variable(
// CHECK: br i1 {{.*}} !prof
// ASM-LABEL: variable:
// ASM-NOT: work
// ASM: fatal_error
void variable(int v) { bool kept = large(v); ask(); BOTH(kept); }

// CHECK-LABEL: @leaves(
// CHECK: br i1 {{.*}} !prof
// ASM-LABEL: leaves:
// ASM-NOT: work
// ASM: fatal_error
void leaves() {
  {
    Guard g;
    if (ask()) [[likely]]
      goto out;
  }
  return work();
out:
  fatal_error();
}

// A variable that may hold something else carries no hint.
// CHECK-LABEL: @reassigned(
// CHECK-NOT: !prof
// CHECK-LABEL: @graded(
void reassigned(int v) {
  bool kept = large(v);
  while (ask())
    kept = ask();
  BOTH(kept);
}

// CHECK: br i1 {{.*}} !prof ![[GRADED:[0-9]+]]
// CHECK: ![[GRADED]] = !{!"branch_weights", i32 786433, i32 262145}
void graded(int v) { BOTH(mostly(v)); }
}
