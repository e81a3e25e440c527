checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
cp -r "$checkout/test/install/Inputs/project" app
cp "$checkout"/test/examples/{brighten,main}.c app

# The cross compiler is in the environment, where cargo would see it too.
flags="--target=aarch64-linux-gnu -mcpu=neoverse-v2 -O3 -Rpass=lanewise"
export CC=clang-22 CXX=clang++-22 FC=flang-22 CFLAGS=$flags CXXFLAGS=$flags FFLAGS=$flags LDFLAGS=-static
export CMAKE_TOOLCHAIN_FILE=$PWD/app/aarch64.cmake

# Fails unless a program prints what the example prints without optimization.
clang-22 --target=aarch64-linux-gnu -static app/main.c app/brighten.c -o reference
qemu-aarch64 reference > expected
check() { qemu-aarch64 -cpu max "$1" | diff expected -; }
