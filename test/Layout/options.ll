; DEFINE: %{bad} = not %llc -mtriple=x86_64 %s -o /dev/null
; RUN: %{bad} -hotlane-min-diamond-percent=101 2>&1 | FileCheck %s --check-prefix=RANGE
; RUN: %{bad} -hotlane-min-diamond-percent=-1 2>&1 | FileCheck %s --check-prefix=RANGE
; RANGE: hotlane-min-diamond-percent option: '{{.*}}' is not a percentage from 0 to 100

; RUN: %{bad} -hotlane-layout-list=%t.none 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: cannot read '{{.*}}.none': No such file
; RUN: printf '\nfun:f=of\n' > %t.list
; RUN: %{bad} -hotlane-layout-list=%t.list 2>&1 | FileCheck %s --check-prefix=TYPO
; TYPO: .list: line 2: expected fun:GLOB or src:GLOB, then =on or =off, but found 'fun:f=of'
; RUN: printf 'fun:[f\n' > %t.list
; RUN: %{bad} -hotlane-layout-list=%t.list 2>&1 | FileCheck %s --check-prefix=GLOB
; GLOB: .list: malformed glob in line 1

; RUN: sed 's/^define.*)/& "hotlane-layout"="maybe"/' %s | not %llc -o /dev/null 2>&1 | FileCheck %s --check-prefix=VALUE
; VALUE: hotlane-layout must be 'on' or 'off', but 'f' has 'maybe'

; Under opt-bisect a function gets stock's placement until ours is reached.
; RUN: %llc -mtriple=x86_64 %s -o /dev/null -opt-bisect-limit=-1 2>%t.log
; RUN: FileCheck %s --check-prefix=BISECT < %t.log
; BISECT: block-placement on function (f)
; BISECT-NEXT: hotlane-layout on function (f)
; BISECT-NOT: hotlane-layout
; RUN: sed -n 's/.*pass (\([0-9]*\)).* block-placement.*/-opt-bisect-limit=\1/p' %t.log > %t.stock
; RUN: sed -n 's/.*pass (\([0-9]*\)).* hotlane-layout.*/-opt-bisect-limit=\1/p' %t.log > %t.ours
; RUN: %llc -mtriple=x86_64 %s -o - @%t.stock 2>/dev/null | FileCheck %s --check-prefix=STOCK
; RUN: %llc -mtriple=x86_64 %s -o - @%t.ours 2>/dev/null | FileCheck %s --check-prefix=OURS
; RUN: %llc -mtriple=x86_64 %s -o - -hotlane-enable-layout=0 | FileCheck %s --check-prefix=STOCK
; STOCK: .p2align 4{{$}}
; STOCK: .p2align 4{{$}}
; STOCK-NEXT: %loop
; OURS: .p2align 6, ,
; OURS-NEXT: %loop

; Stopping before the pass and resuming gives the same code.
; RUN: %llc -mtriple=x86_64 %s -stop-before=hotlane-layout -o %t.mir
; RUN: not grep '(align' %t.mir
; RUN: %llc -mtriple=x86_64 %t.mir -start-before=block-placement -o - | FileCheck %s --check-prefix=OURS
; RUN: %llc -mtriple=x86_64 %s -stop-after=hotlane-layout -o - | grep '(align 64)'

define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %c = load volatile i1, ptr %p
  br i1 %c, label %loop, label %done, !prof !{!"branch_weights", i32 99, i32 1}
done:
  ret void
}
