; An unusable record is recomputed, with a remark and never a warning.
; RUN: %opt -passes='hotlane-freq,print<hotlane-freq>' -pass-remarks-analysis=hotlane-freq -disable-output %s 2>%t
; RUN: FileCheck %s --input-file=%t
; RUN: grep -c -e '-> %%yes 75.00' %t | FileCheck %s --check-prefix=ALL
; RUN: %llc -mtriple=x86_64 -pass-remarks-analysis=hotlane-freq %s -o /dev/null 2>&1 | FileCheck %s
; RUN: %llc -mtriple=x86_64 %s -o /dev/null 2>&1 | count 0
; ALL: 8

; CHECK: remark: {{.*}} of empty: its metadata is malformed
define void @empty(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of wrong_types: its metadata is malformed
define void @wrong_types(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, null, i128 7, !{}, !"x", float 1.0, ptr @empty}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of no_weight: its metadata is malformed
define void @no_weight(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, !"hint", !"", !"0 1 0 0"}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of bad_number: its metadata is malformed
define void @bad_number(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, !"hint", !"", !"0 1 99999999999 -1"}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of unknown_origin: its metadata is malformed
define void @unknown_origin(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, !"oracle", !"", !"0 1 1 1"}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of future: its metadata is of an unknown version
define void @future(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 99, !"anything"}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of too_many_arms: its metadata is out of date
define void @too_many_arms(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, !"hint", !"", !"0 1 1 1 1"}
yes:
  ret void
no:
  ret void
}

; CHECK: remark: {{.*}} of other_branch: its metadata is out of date
define void @other_branch(i1 %c) {
  br i1 %c, label %yes, label %no, !prof !0, !hotlane.freq !{i32 1, !"hint", !"", !"5 1 1 9"}
yes:
  ret void
no:
  ret void
}

!0 = !{!"branch_weights", i32 3, i32 1}
