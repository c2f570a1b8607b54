; A record goes out of date when a pass swaps its arms, and when weights arrive.
; RUN: %opt -passes=hotlane-freq -S %s -o %t.ll
; DEFINE: %{again} = %opt -passes=hotlane-freq -pass-remarks-analysis=hotlane-freq -disable-output 2>&1 | FileCheck %s
; RUN: opt -passes=instcombine %t.ll | %{again}
; RUN: sed 's/label %%yes, label %%no/label %%no, label %%yes/' %t.ll | %{again}
; RUN: sed 's/label %%no,/& !prof !{!"branch_weights", i32 1, i32 9},/' %t.ll | %{again}
; CHECK: recomputed the frequencies of f: its metadata is out of date

define i32 @f(i32 %x) {
  %c = icmp ne i32 %x, 0
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}
