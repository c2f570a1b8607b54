; A stack slot that two rare paths share, or that is chosen before one, stays in one frame.
; RUN: %opt -passes=hotlane-rare -S %s | FileCheck %s --implicit-check-not='{{@.*rare}}'

declare void @fill(ptr)
declare void @show(ptr, i32)

define void @shared(i1 %first, i1 %second, i32 %x) {
  %slot = alloca i32
  br i1 %first, label %write, label %between, !prof !0
write:
  call void @fill(ptr %slot)
  br label %between
between:
  br i1 %second, label %read, label %done, !prof !0
read:
  call void @show(ptr %slot, i32 %x)
  br label %done
done:
  ret void
}

define i32 @chosen(i1 %first, i1 %second, i32 %x) {
entry:
  %slot = alloca i32
  br i1 %first, label %rare, label %between, !prof !0
between:
  br i1 %second, label %rare, label %done, !prof !0
rare:
  %which = phi ptr [ %slot, %entry ], [ null, %between ]
  call void @fill(ptr %which)
  call void @show(ptr %slot, i32 %x)
  br label %done
done:
  ret i32 %x
}

; CHECK: tail call i32 @own.rare(i32 %x)
; CHECK: define internal i32 @own.rare(
; CHECK-NEXT: :
; CHECK-NEXT: alloca i32
define i32 @own(i1 %first, i32 %x) {
  %slot = alloca i32
  br i1 %first, label %seldom, label %done, !prof !0
seldom:
  call void @fill(ptr %slot)
  br label %done
done:
  ret i32 %x
}

!0 = !{!"branch_weights", i32 1, i32 2000}
