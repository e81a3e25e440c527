; Once an iteration is peeled off, LLVM deletes the phis that have only one value left.
; RUN: env LANEWISE=ignore-cost %opt -passes=lanewise -pass-remarks=lanewise -S %s 2>&1 | FileCheck %s
; CHECK: vectorized loop:{{.*}} early exit
; CHECK: llvm.aarch64.sve.ldnf1
define i64 @first_is_special(ptr %a) {
entry:
  br label %loop
loop:
  %wanted = phi i8 [ 1, %entry ], [ 0, %loop ]
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  %byte = load i8, ptr %at
  %next = add i64 %i, 1
  %found = icmp eq i8 %byte, %wanted
  br i1 %found, label %done, label %loop
done:
  ret i64 %i
}
