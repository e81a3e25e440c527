"""Compares the speed of clang, clang with Lanewise and GCC, on kernels and on libraries."""
