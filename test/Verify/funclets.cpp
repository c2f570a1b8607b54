// On Windows, functions with funclets or SEH are stock's, and the others are laid out and proved.
// DEFINE: %{flags} = --target=x86_64-pc-windows-msvc -O2 -S %s
// RUN: %clang %{flags} -o %t.s -Rpass-missed=hotlane-layout -mllvm -hotlane-print-verified 2>&1 | FileCheck %s
// RUN: clang %{flags} -DHANDLERS_ONLY -o %t.stock.s
// RUN: %clang %{flags} -DHANDLERS_ONLY -mllvm -hotlane-shuffle=1 -o - | diff %t.stock.s -

extern "C" {
int work(int);

// CHECK: left catches to stock placement: it handles exceptions with funclets
int catches(int n) noexcept(false) {
  extern int may_throw(int) noexcept(false);
  try {
    while (may_throw(n))
      n = n & 1 ? work(n) : n / 2;
  } catch (int thrown) {
    return thrown;
  }
  return n;
}

// CHECK: left guards to stock placement: it handles exceptions with funclets
int guards(int n) {
  __try {
    while (work(n))
      n = n & 1 ? work(n) : n / 2;
  } __except (1) {
    return -1;
  }
  return n;
}

#ifndef HANDLERS_ONLY
// CHECK: hotlane-verify: 'plain': same flow
int plain(int n) { return n & 1 ? work(n) + 1 : n; }
#endif
}
