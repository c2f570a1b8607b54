; A block that a profile shows to be cold gets no extra bytes.
; RUN: %llc -mtriple=x86_64 -mattr=+sse4.1 %s -o - | FileCheck %s

; CHECK-LABEL: profiled:
; CHECK: xorps %xmm0, %xmm0
; CHECK-NEXT: cvtsi2sd %edi, %xmm0
; CHECK-NOT: xorps
; CHECK: cvtsi2ss %edi, %xmm0
define void @profiled(i32 %x, i1 %common) !prof !0 {
  br i1 %common, label %hot, label %cold, !prof !1
hot:
  %d = sitofp i32 %x to double
  tail call void @wide(double %d)
  ret void
cold:
  %f = sitofp i32 %x to float
  tail call void @narrow(float %f)
  ret void
}

declare void @wide(double)
declare void @narrow(float)

!0 = !{!"function_entry_count", i64 100000}
!1 = !{!"branch_weights", i32 100000, i32 0}
