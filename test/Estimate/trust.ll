; A profile and a hint outrank the estimate, which never poses as either.
; RUN: %opt -passes='print<hotlane-freq>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes=hotlane-freq -S %s | FileCheck %s --check-prefix=IR
; RUN: %opt -passes='thinlto-pre-link<O2>' -S %s | FileCheck %s --check-prefix=PRELINK
; RUN: %opt -hotlane-enable-estimate=0 -passes=hotlane-freq -S %s | not grep -e hotlane.heat -e 'what an arm'
; PRELINK-NOT: hotlane.freq
; PRELINK-NOT: hotlane.heat

declare void @fatal_error()

; CHECK-LABEL: 'guessed'
; CHECK-NEXT: %entry: frequency 1, estimate ({{.+}})
; CHECK-NEXT: -> %fail {{1?[0-9]\.[0-9]+}}%
; IR: define void @guessed(i1 %c) !hotlane.heat
; IR-NOT: !prof
; IR: ret void
define void @guessed(i1 %c) {
entry:
  br i1 %c, label %fail, label %done
fail:
  call void @fatal_error()
  br label %done
done:
  ret void
}

; CHECK-LABEL: 'hinted'
; CHECK-NEXT: %entry: frequency 1, hint{{$}}
; CHECK-NEXT: -> %fail 90.00%
define void @hinted(i1 %c) {
entry:
  br i1 %c, label %fail, label %done, !prof !{!"branch_weights", !"expected", i32 9, i32 1}
fail:
  call void @fatal_error()
  br label %done
done:
  ret void
}

; CHECK-LABEL: 'profiled'
; CHECK-NEXT: %entry: frequency 1, profile{{$}}
; CHECK-NEXT: -> %fail 100.00%
; IR: define void @profiled(i1 %c) !prof !{{[0-9]+}} {
define void @profiled(i1 %c) !prof !{!"function_entry_count", i64 7} {
entry:
  br i1 %c, label %fail, label %done, !prof !{!"branch_weights", i32 7, i32 0}
fail:
  call void @fatal_error()
  br label %done
done:
  ret void
}

; The model has nothing to add to a function that never ran.
; CHECK-LABEL: 'never_ran'
; CHECK-NEXT: %entry: frequency 1, estimate{{$}}
define void @never_ran(i1 %c) !prof !{!"function_entry_count", i64 0} {
entry:
  br i1 %c, label %fail, label %done
fail:
  call void @fatal_error()
  br label %done
done:
  ret void
}
