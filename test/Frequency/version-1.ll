; Bitcode that users stored keeps its figures: this record must stay readable.
; RUN: %opt -passes='print<hotlane-freq>' -disable-output %s 2>&1 | FileCheck %s
; CHECK: -> %yes 10.00%

; Editing only its weights changes the layout, in the whole pipeline and when
; the passes run alone.
; RUN: sed 's/ 10 90"/ 90 10"/' %s > %t.ll
; RUN: %llc -mtriple=x86_64 %s -o - | FileCheck %s --check-prefix=NO
; RUN: %llc -mtriple=x86_64 %t.ll -o - | FileCheck %s --check-prefix=YES
; RUN: llc -mtriple=x86_64 -stop-after=finalize-isel %t.ll -o %t.mir
; RUN: %llc -mtriple=x86_64 -run-pass=hotlane-carry %t.mir -o - | FileCheck %s --check-prefix=MIR
; NO: second
; NO: first
; YES: first
; YES: second
; MIR: successors: %bb.1(0x73333333), %bb.2(0x0ccccccd)

declare void @first()
declare void @second()

define void @f(i32 %x) {
  %c = icmp ult i32 %x, 7
  br i1 %c, label %yes, label %no, !hotlane.freq !{i32 1, !"hint", !"", !"c09c6bfa48968107 1000000 10 90"}
yes:
  call void @first()
  ret void
no:
  call void @second()
  ret void
}
