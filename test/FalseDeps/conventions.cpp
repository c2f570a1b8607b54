// Fixes keep to what a function may touch, and to where they may stand.
// RUN: %clangxx --target=x86_64-linux -mavx -fxray-instrument -fno-pic -w -O2 -S -o - %s -Rpass=hotlane-false-deps 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t

#define CONVERT                                                                \
  _Pragma("clang loop vectorize(disable) unroll(disable)")                     \
  for (long i = 0; i < n; i++) out[i] = in[i]

extern "C" {

// CHECK-LABEL: plain:
// CHECK: vxorps %xmm1, %xmm1, %xmm1
// CHECK: Inner Loop Header
// CHECK-NEXT: vcvtsi2sdl {{.*}}, %xmm1, %xmm0
void plain(double *out, const int *in, long n) { CONVERT; }

// Only xmm0 is saved, so no other register may be zeroed. Any may be read.
// CHECK-LABEL: keeps_all:
// CHECK-NOT: vxorps
// CHECK: vcvtsi2sdl {{.*}}, %xmm15, %xmm0
__attribute__((preserve_all)) void keeps_all(double *out, const int *in, long n) {
  CONVERT;
}

// Win64 preserves xmm6 and up, and the loop writes all the others.
// CHECK-LABEL: win64:
// CHECK-NOT: vxorps
// CHECK: vcvtsi2sdl {{.*}}, %xmm15,
__attribute__((ms_abi)) void win64(double *out, const int *in, long n) {
  for (long i = 0; i < n; i++) {
    out[i] = in[i];
    asm volatile("" ::: "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5");
  }
}

// Where no byte may be spent, the least likely register is still free.
// CHECK-LABEL: cold:
// CHECK-NOT: vxorps
// CHECK: vcvtsi2sd %edi, %xmm15, %xmm0
__attribute__((cold)) double cold(int x) { return x; }

// CHECK-LABEL: small:
// CHECK-NOT: vxorps
// CHECK: vcvtsi2sdl {{.*}}, %xmm15, %xmm0
__attribute__((minsize)) void small(double *out, const int *in, long n) { CONVERT; }

// CHECK-LABEL: no_vectors:
// CHECK-NOT: xmm
// CHECK: xorl %eax, %eax
// CHECK-NEXT: bsrl %edi, %eax
// CHECK-NOT: xmm
__attribute__((target("general-regs-only"))) int no_vectors(unsigned x) {
  return 31 - __builtin_clz(x);
}

unsigned requests, level;

// CHECK-LABEL: handler:
// CHECK: pushq %r[[R:[a-d]x]]
// CHECK: xorl %e[[R]], %e[[R]]
// CHECK-NEXT: bsrl requests(%rip), %e[[R]]
__attribute__((interrupt, target("general-regs-only"))) void handler(void *) {
  level = 31 - __builtin_clz(requests);
}

// CHECK-LABEL: patchable:
// CHECK: nop
// CHECK: vxorps
__attribute__((patchable_function_entry(1))) double patchable(int x) {
  return x;
}

// CHECK-LABEL: traced:
// CHECK: .Lxray_sled_
// CHECK: vxorps
[[clang::xray_always_instrument]] double traced(int x) { return x; }

void may_throw();
struct Guard {
  double *out;
  int x;
  ~Guard() { *out = x; }
};

// REMARK: in cleanup: zeroed xmm0 first; the last write is unknown in a landing pad
void cleanup(double *out, int x) {
  Guard guard{out, x};
  may_throw();
}
}
