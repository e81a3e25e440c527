; Regrouping must not make poison, nor let through poison that the scalar order hides.
; RUN: env LANEWISE=ignore-cost %opt -passes=lanewise-reduce -S %s | FileCheck %s

; CHECK-LABEL: @wrap_flags(
; CHECK-NOT: add {{nsw|nuw}}
; CHECK: @llvm.vector.reduce.add
; CHECK-NOT: add {{nsw|nuw}}
; CHECK: ret i32
define i32 @wrap_flags(ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %r1 = add nuw nsw i32 %a0, %x
  %r2 = add nuw nsw i32 %r1, %a1
  %r3 = add nuw nsw i32 %r2, %a2
  %sum = add nuw nsw i32 %r3, %a3
  ret i32 %sum
}

; CHECK-LABEL: @logical_and(
; CHECK: freeze <
; CHECK-NOT: select i1
; CHECK: ret i1
define i1 @logical_and(ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %c0 = icmp slt i32 %a0, %x
  %c1 = icmp slt i32 %a1, %x
  %c2 = icmp slt i32 %a2, %x
  %c3 = icmp slt i32 %a3, %x
  %r1 = select i1 %c0, i1 %c1, i1 false
  %r2 = select i1 %r1, i1 %c2, i1 false
  %result = select i1 %r2, i1 %c3, i1 false
  ret i1 %result
}

; CHECK-LABEL: @logical_or(
; CHECK: freeze <
; CHECK-NOT: select i1
; CHECK: ret i1
define i1 @logical_or(ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %c0 = icmp slt i32 %a0, %x
  %c1 = icmp slt i32 %a1, %x
  %c2 = icmp slt i32 %a2, %x
  %c3 = icmp slt i32 %a3, %x
  %r1 = select i1 %c0, i1 true, i1 %c1
  %r2 = select i1 %r1, i1 true, i1 %c2
  %result = select i1 %r2, i1 true, i1 %c3
  ret i1 %result
}

; CHECK-LABEL: @strict_floats(
; CHECK-COUNT-3: fadd float
define float @strict_floats(ptr %a) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %r1 = fadd float %a0, %a1
  %r2 = fadd float %r1, %a2
  %sum = fadd float %r2, %a3
  ret float %sum
}
