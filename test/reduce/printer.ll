; The printer shows how the values of each reduction are classed and grouped.
; RUN: %opt -passes='print<lanewise-reduce>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: reductions in 'classes':
; CHECK-NEXT: %sum: add of 6 values and 1 extra, by 6 operations; groups: 4 load, 1 other, 1 constant
define i32 @classes(ptr %a, i32 %x) {
  %earlier = udiv i32 1000, %x
  br label %next
next:
  %a.2 = getelementptr i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a0 = load i32, ptr %a
  %a.3 = getelementptr i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %a.1 = getelementptr i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %r1 = add i32 %a2, %x
  %r2 = add i32 %r1, %a0
  %r3 = add i32 %r2, %earlier
  %r4 = add i32 %r3, %a3
  %r5 = add i32 %r4, 7
  %sum = add i32 %r5, %a1
  ret i32 %sum
}

; CHECK-LABEL: reductions in 'swapped_compares':
; CHECK-NEXT: %all: and of 4 values {{.*}} groups: 4 compare{{$}}
define i1 @swapped_compares(ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %c0 = icmp slt i32 %a0, %x
  %c1 = icmp sgt i32 %x, %a1
  %c2 = icmp slt i32 %a2, %x
  %c3 = icmp slt i32 %a3, %x
  %r1 = and i1 %c0, %c1
  %r2 = and i1 %r1, %c2
  %all = and i1 %r2, %c3
  ret i1 %all
}

; CHECK-LABEL: reductions in 'lanes':
; CHECK-NEXT: %parity: xor of 4 values {{.*}} groups: 4 extract{{$}}
define i32 @lanes(<4 x i32> %v) {
  %a0 = extractelement <4 x i32> %v, i64 0
  %a1 = extractelement <4 x i32> %v, i64 1
  %a2 = extractelement <4 x i32> %v, i64 2
  %a3 = extractelement <4 x i32> %v, i64 3
  %r1 = xor i32 %a0, %a1
  %r2 = xor i32 %r1, %a2
  %parity = xor i32 %r2, %a3
  ret i32 %parity
}
