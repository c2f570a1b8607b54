// REQUIRES: x86-64-host
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -O2 -fprofile-generate %s -o train && env LLVM_PROFILE_FILE=raw ./train && llvm-profdata merge raw -o counts
// DEFINE: %{cc} = %clang -O2 -fprofile-use=counts %s

// Remarks with hotness.
// RUN: %{cc} -fsave-optimization-record -c -o a.o && FileCheck %s --check-prefix=HOTNESS < a.opt.yaml
// RUN: %{cc} -fdiagnostics-show-hotness -Rpass=hotlane -c -o a.o 2>&1 | grep "hotness: 100000"
// HOTNESS: Pass: hotlane-false-deps
// HOTNESS: Hotness: 100000

// A hot function starts a line, unless something lies a fixed distance before it.
// RUN: %{cc} -S -o - | grep "p2align.6$"
// RUN: %{cc} -fsanitize=kcfi -S -o - | not grep "p2align.6$"
// RUN: %{cc} -fpatchable-function-entry=16,16 -S -o - | not grep "p2align.6$"
__attribute__((noinline)) double half(long x) { return x / 2.0; }
double (*volatile operation)(long) = half;

int main(void) {
  double sum = 0;
  for (int i = 0; i < 100000; i++)
    sum += operation(i);
  return sum < 0;
}
