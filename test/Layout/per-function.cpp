// Source and the list file turn layout on and off for single functions.
// DEFINE: %{run} = %clangxx -O2 -c %s -o /dev/null -Rpass-analysis=hotlane-layout -Rpass-missed=hotlane-layout -fno-caret-diagnostics
// RUN: %{run} 2>&1 | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: printf '# CRLF and blank lines\r\n\r\nsrc:*.cpp\r\nfun:space::plain()=on\r\n' > "%t a list"
// RUN: %{run} -mllvm "-hotlane-layout-list=%t a list" 2>&1 | FileCheck %s --check-prefixes=CHECK,LIST
// RUN: %{run} -mllvm -hotlane-enable-layout=0 2>&1 | FileCheck %s --check-prefix=OPT-IN --implicit-check-not=remark

// CHECK: left _Z3offv to stock placement: layout is turned off for it
[[clang::annotate("hotlane-layout=off")]] void off() {}

// CHECK: laid out _Z2onv
// OPT-IN: remark: laid out _Z2onv
[[clang::annotate("hotlane-layout=on")]] void on() {}

// CHECK: laid out _ZN5space5plainEv
namespace space {
void plain() {}
} // namespace space

// ALL: laid out _Z5otherv
// LIST: left _Z5otherv to stock
void other() {}

// CHECK: left _Z3rawv to stock placement: it is marked optnone
[[clang::optnone]] void raw() {}
