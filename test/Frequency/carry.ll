; Machine blocks get their figures, those that have no IR block of their own too.
; RUN: %llc -mtriple=x86_64 -hotlane-print-carried %s -o /dev/null 2>&1 | FileCheck %s
; RUN: %llc -mtriple=aarch64 -hotlane-print-carried %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=ARM

declare void @use(i32)

; CHECK-LABEL: 'tree'
; CHECK-DAG: .a: frequency 0.1,
; CHECK-DAG: .b: frequency 0.2,
; CHECK-DAG: .c: frequency 0.3,
; CHECK-DAG: .d: frequency 0.35,
; CHECK-DAG: .entry: frequency 0.{{[0-9]+}}, hint
; ARM: .d: frequency 0.35,
define void @tree(i32 %x) {
entry:
  switch i32 %x, label %done [i32 1, label %a
                              i32 100, label %b
                              i32 10000, label %c
                              i32 1000000, label %d], !prof !{!"branch_weights", i32 5, i32 10, i32 20, i32 30, i32 35}
a:
  call void @use(i32 1)
  br label %done
b:
  call void @use(i32 2)
  br label %done
c:
  call void @use(i32 3)
  br label %done
d:
  call void @use(i32 4)
  br label %done
done:
  ret void
}

; The second half of a split condition must not take the whole branch's arms.
; CHECK-LABEL: 'split'
; CHECK: .entry: frequency 0.6, hint
; CHECK: .both: frequency 0.2,
define void @split(i32 %x, ptr %p) {
entry:
  %a = icmp slt i32 %x, 5
  %v = load i32, ptr %p
  %q = udiv i32 %v, %x
  %b = icmp ugt i32 %q, 9
  %c = and i1 %a, %b
  br i1 %c, label %both, label %done, !prof !{!"branch_weights", i32 20, i32 80}
both:
  call void @use(i32 1)
  br label %done
done:
  ret void
}

; A select that becomes a branch leaves the flow through its block whole.
; CHECK-LABEL: 'select'
; CHECK: .pick: frequency 0.25,
; CHECK: .pick: frequency 0.125,
; CHECK: .pick: frequency 0.25,
define double @select(i1 %go, i32 %x, double %a, double %b) {
entry:
  br i1 %go, label %pick, label %done, !prof !{!"branch_weights", i32 1, i32 3}
pick:
  %c = icmp eq i32 %x, 3
  %r = select i1 %c, double %a, double %b
  ret double %r
done:
  ret double 0.0
}
