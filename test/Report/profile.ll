; With a profile, a function counts as often as it was called, and none of its
; branches is in doubt.
; RUN: %llc %s -o /dev/null -pass-remarks-output=%t.yaml
; RUN: hotlane report %t.yaml | FileCheck %s --implicit-check-not="least sure"
; CHECK: Functions laid out: 2 (2 with a profile)
; CHECK: over the profile's run
; CHECK: 0.40 0.40 often
; CHECK-NEXT: seldom
; RUN: hotlane report %t.yaml --json | FileCheck %s --check-prefix=JSON
; JSON: "name":"often",{{.*}}"calls":1000,{{.*}}"origin":"profile"{{.*}}"name":"seldom",{{.*}}"calls":1,

target triple = "x86_64-unknown-linux-gnu"

declare i1 @work()

define void @seldom() !prof !{!"function_entry_count", i64 1} {
  br label %loop
loop:
  %again = call i1 @work()
  br i1 %again, label %loop, label %done, !prof !{!"branch_weights", i32 50, i32 1}
done:
  ret void
}

define void @often(i1 %c) !prof !{!"function_entry_count", i64 1000} {
  br i1 %c, label %call, label %done, !prof !{!"branch_weights", i32 600, i32 400}
call:
  call i1 @work()
  br label %done
done:
  ret void
}
