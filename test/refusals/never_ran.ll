; A function that a profile never saw is left alone.
; RUN: %opt -passes=lanewise -pass-remarks-missed=lanewise -disable-output %s 2>&1 | FileCheck %s
; CHECK: loop not vectorized: its function is cold

define void @fill(ptr %out, i64 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %out, i64 %i
  store i64 %i, ptr %at
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

!0 = !{!"function_entry_count", i64 0}
