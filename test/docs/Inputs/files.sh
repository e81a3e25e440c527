# The files that the pages name, given the checkout in $1.
mkdir -p target/release
ln -s "$LANEWISE_PLUGIN" target/release/liblanewise.so
cp "$1/test/examples/brighten.c" kernels.c
cp "$1/test/examples/brighten.c" a.c
cp "$1/test/examples/main.c" b.c
cp "$1/test/hosts/flang.f90" kernels.f90
cp "$1/test/hosts/Inputs/kernels.rs" .
clang-22 --target=aarch64-linux-gnu -mcpu=neoverse-v2 -O3 -fno-unroll-loops -S -emit-llvm kernels.c -o in.ll
clang-22 --target=aarch64-linux-gnu -mcpu=neoverse-v2 -O1 -c -emit-llvm kernels.c -o in.bc
