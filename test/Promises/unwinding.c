// Windows' unwind information v2 needs each epilogue within 4 KB of the function's end.
// RUN: %clang -O2 --target=x86_64-pc-windows-msvc -fwinx64-eh-unwindv2=best-effort -c %s -o %t
// RUN: %clang -O2 --target=x86_64-pc-windows-msvc -fwinx64-eh-unwindv2=required -c %s -o %t

// A stack adjustment that is hoisted above a branch takes its directive along.
// RUN: %clang -O2 --target=x86_64-linux-gnu -S %s -o - | FileCheck %s
// CHECK-LABEL: nine:
// CHECK: subq $8, %rsp
// CHECK-NEXT: .cfi_adjust_cfa_offset 8
// CHECK: {{j[lg]}}
#define X4(s) s s s s
int get(int);
void log_error(int, int), one(int, ...), other(int, int, int, int, int, int, int, int, int);

int far(int x) {
  int r = get(x);
  if (r < 0) {
    X4(X4(X4(X4(log_error(x, r); log_error(r, 1);))))
  }
  return get(r) + x;
}

void nine(int a, int b) {
  if (a > b)
    one(a, b, 1, 2, 3, 4, 5, 6, 7);
  else
    other(b, a, 7, 6, 5, 4, 3, 2, 1);
}
