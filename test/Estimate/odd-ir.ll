; Valid IR that no front end writes, and metadata that is not what it claims.
; RUN: %opt -passes='hotlane-source,print<hotlane-freq>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='function(print<hotlane-freq>)' -disable-output %s 2>&1 | FileCheck %s

declare void @0()

; CHECK-LABEL: 'wide'
; CHECK-NEXT: %entry: frequency 1, estimate ({{.+}})
define void @wide(i256 %x, <4 x i1> %v) {
entry:
  %m = and i256 %x, -340282366920938463463374607431768211456
  switch i256 %m, label %a [i256 -340282366920938463463374607431768211456, label %b
                            i256 0, label %b]
a:
  %bits = bitcast <4 x i1> %v to i4
  %c = icmp eq i4 %bits, -1
  br i1 %c, label %b, label %b
b:
  call void @0()
  ret void
}

; CHECK-LABEL: 'unreached'
; CHECK: %dead: frequency 0, estimate{{$}}
define void @unreached(ptr %p) {
entry:
  br i1 poison, label %a, label %b, !hotlane.shape !{i32 1, null, !"", !{}, !""}
dead:
  %self = getelementptr i8, ptr %self, i64 1
  %c = icmp eq ptr %self, %p
  br i1 %c, label %dead, label %a
a:
  %merged = phi ptr [%p, %entry], [%self, %dead]
  %x = load i8, ptr %merged
  %d = icmp eq i8 %x, 10
  br i1 %d, label %b, label %e, !hotlane.shape !{!"short", !"_Z", !"_R", !"_ZN", !""}
b:
  unreachable
e:
  unreachable
}

; CHECK-LABEL: 'wraps'
; CHECK: %loop: frequency {{(199\.9|200).*}}, estimate (a known trip count)
define void @wraps() {
entry:
  br label %loop
loop:
  %i = phi i8 [0, %entry], [%next, %loop]
  %next = add i8 %i, 1
  %c = icmp eq i8 %next, 200
  br i1 %c, label %done, label %loop
done:
  ret void
}
