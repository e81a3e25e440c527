; Alias facts carry over. Promises that held only for active lanes or for the scalar order do not.
; RUN: env LANEWISE=form=whole,ignore-cost %opt -passes=lanewise-loop -S %s \
; RUN:   | FileCheck %s --implicit-check-not=inbounds --implicit-check-not=nsw --implicit-check-not='!range' \
; RUN:       --implicit-check-not='!noundef'

; CHECK: call {{.*}} @llvm.masked.load{{.*}} !tbaa [[INT:![0-9]+]], !alias.scope [[SCOPE:![0-9]+]]
; CHECK: call void @llvm.masked.store{{.*}} !tbaa [[INT]], !noalias [[SCOPE]]
define i32 @sum_downward(ptr noalias %out, ptr %in, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %from = getelementptr inbounds i32, ptr %in, i64 %i
  %value = load i32, ptr %from, !tbaa !0, !alias.scope !3, !range !6, !noundef !{}
  %to = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %value, ptr %to, !tbaa !0, !noalias !3
  %total = add nsw i32 %sum, %value
  %next = add nsw i64 %i, -1
  %done = icmp eq i64 %next, 0
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %total
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
!3 = !{!4}
!4 = distinct !{!4, !5}
!5 = distinct !{!5}
!6 = !{i32 -1000000000, i32 1000000000}
