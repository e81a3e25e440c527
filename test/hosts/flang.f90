! Fortran kernels, called from the C program in place of its own, so that no Fortran library is needed.
! RUN: %link -O0 %S/Inputs/program.c -o %t.reference && %run %t.reference > %t.expected
! DEFINE: %{flang} = flang --target=aarch64-linux-gnu -mcpu=neoverse-v2 -O3 -fpass-plugin=%plugin -Rpass=lanewise
! RUN: %{flang} -fwrapv -c %s -o %t.fortran.o 2>&1 | FileCheck %s
! RUN: %bare-clang -Dby_hand=unused_by_hand -c %S/Inputs/kernels.c -o %t.c.o
! RUN: %link %S/Inputs/main.c %t.c.o %t.fortran.o -o %t
! RUN: %run %t | diff %t.expected -
! RUN: %run-512 %t | diff %t.expected -

! RUN: %{flang} -mllvm -lanewise=form=whole -c %s -o %t.fortran.o 2>&1 | FileCheck %s --check-prefix=WHOLE
! WHOLE: vectorized loop: masked loop

subroutine by_hand(out, a, n) bind(c)
  integer, value :: n
  integer :: out(n), a(n)
  ! CHECK: :[[@LINE+1]]:{{.*}} vectorized loop:{{.*}} masked
  out = out + shiftr(a, 3)
end subroutine

integer function find(a, n, wanted) bind(c)
  integer, value :: n
  integer(1), value :: wanted
  integer(1) :: a(n)
  ! CHECK: vectorized loop:{{.*}} early exit
  do find = 0, n - 1
    if (a(find + 1) == wanted) return
  end do
  find = -1
end function
