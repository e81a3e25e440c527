subroutine shift(out, a, n)
  integer :: n, out(n), a(n)
  out = out + shiftr(a, 3)
end subroutine
