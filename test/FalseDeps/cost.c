// Where extra bytes are not spent, and where they still are.
// RUN: %clang --target=x86_64 -O2 -S -o - %s -Rpass-missed=hotlane-false-deps 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t

void use(double);

// CHECK-LABEL: hinted:
// CHECK-NOT: xorps
// REMARK: CVTSI2SDrr in hinted: still waits for xmm0, as the code is cold
void hinted(int x, int rare) {
  if (__builtin_expect(rare, 0))
    use(x);
}

// An estimate alone removes no fix, however rare it takes the block to be.
// CHECK-LABEL: estimated:
// CHECK: xorps %xmm0, %xmm0
void estimated(int x, int *p, int *q) {
  if (!p && !q && x < 0) {
    use(x);
    __builtin_trap();
  }
}

// CHECK-LABEL: marked:
// CHECK-NOT: xorps
// REMARK: in marked: still waits for xmm0, as the code is cold
__attribute__((cold)) double marked(int x) { return x; }

// CHECK-LABEL: small:
// CHECK-NOT: xorps
// REMARK: in small: still waits for xmm0, as the function is minsize
__attribute__((minsize)) double small(int x) { return x; }

// CHECK-LABEL: small_cycle:
// CHECK: xorps [[R:%xmm[0-9]+]], [[R]]
// CHECK-NEXT: cvtsi2sdl {{.*}}, [[R]]
__attribute__((minsize)) void small_cycle(double *out, const int *in, long n) {
  for (long i = 0; i < n; i++)
    out[i] = in[i] / 1.8;
}

// A loop is not enough: the call ends the chain.
// CHECK-LABEL: small_loop:
// CHECK-NOT: xorps
__attribute__((minsize)) void small_loop(const int *in, long n) {
  for (long i = 0; i < n; i++)
    use(in[i]);
}
