; Each block gets its frequency, its arms and their origin, and the records
; survive a round trip through bitcode.
; RUN: %opt -hotlane-enable-estimate=0 -passes=hotlane-freq %s -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=IR
; RUN: %opt -passes='print<hotlane-freq>' -disable-output %t.bc 2>&1 | FileCheck %s
; RUN: %opt -hotlane-enable-estimate=0 -passes='function(hotlane-freq,print<hotlane-freq>)' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes=hotlane-freq -pass-remarks-analysis=hotlane-freq -disable-output %t.bc 2>&1 | not grep recomputed

; IR: br i1 %c, label %yes, label %no, !prof !{{[0-9]+}}, !hotlane.freq ![[RECORD:[0-9]+]]
; IR: ![[RECORD]] = !{i32 1, !"hint", !"", !"{{[0-9a-f]+}} 1000000 1610612736 536870912"}

; CHECK-LABEL: 'hinted'
; CHECK-NEXT: %entry: frequency 1, hint
; CHECK-NEXT:   -> %yes 75.00%
; CHECK-NEXT:   -> %no 25.00%
; CHECK-NEXT: %yes: frequency 0.75
define i32 @hinted(i1 %c) {
entry:
  br i1 %c, label %yes, label %no, !prof !{!"branch_weights", !"expected", i32 3, i32 1}
yes:
  ret i32 1
no:
  ret i32 2
}

; CHECK-LABEL: 'profiled'
; CHECK: %loop: frequency 10, profile
define void @profiled(ptr %p) !prof !{!"function_entry_count", i64 5} {
entry:
  br label %loop
loop:
  %c = load volatile i1, ptr %p
  br i1 %c, label %loop, label %done, !prof !{!"branch_weights", i32 45, i32 5}
done:
  ret void
}

; CHECK-LABEL: 'guessed'
; CHECK: %loop: frequency 32, estimate
define void @guessed(ptr %p) {
entry:
  br label %loop
loop:
  %c = load volatile i1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: 'untouched'
; CHECK-NEXT: none: it is marked optnone
define void @untouched() noinline optnone {
  ret void
}
