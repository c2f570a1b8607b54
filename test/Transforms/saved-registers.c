// A value that outlives only a rare call is spilled there, so the usual path pushes nothing.
// DEFINE: %{compile} = %clang --target=x86_64-linux-gnu -O2 -S %s -o - -mllvm -hotlane-rare-paths=0
// RUN: %{compile} | FileCheck %s
// CHECK-LABEL: {{^}}get:
// CHECK-NOT: push
// CHECK: ret

// Each of these leaves the allocator's price alone.
// RUN: %{compile} -mllvm -hotlane-price-saves=0 | FileCheck %s --check-prefix=FREE
// RUN: %{compile} -mllvm -hotlane-enable-estimate=0 | FileCheck %s --check-prefix=FREE
// RUN: %{compile} -mllvm -regalloc-csr-first-time-cost=0 | FileCheck %s --check-prefix=FREE
// RUN: %{compile} -Os | FileCheck %s --check-prefix=FREE
// FREE-LABEL: {{^}}get:
// FREE-NOT: {{ret|jn?e}}
// FREE: pushq %rbx

// The price does not carry over to the next function.
// CHECK-LABEL: {{^}}opted_out:
// CHECK-NOT: {{ret|jn?e}}
// CHECK: pushq %rbx

void refill(void);

#define BODY \
  int product = *p * n; \
  if (__builtin_expect(product == 0, 0)) \
    refill(); \
  p[2] = product; \
  p[3] = n; \
  return p[1] + n;

int get(int *p, int n) { BODY }
__attribute__((annotate("hotlane-layout=off"))) int opted_out(int *p, int n) { BODY }
