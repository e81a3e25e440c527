# Sets `cargo_build`, a command that builds the file `plugin` for `host`, the machine that runs the compiler.
# It must run in the source directory, where cargo finds .cargo/config.toml.

find_program(LANEWISE_CARGO cargo NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(LANEWISE_RUSTC rustc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
execute_process(COMMAND "${LANEWISE_RUSTC}" --print host-tuple
  OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(LANEWISE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds the plugin")
set(plugin "${LANEWISE_CARGO_TARGET_DIR}/${host}/release/liblanewise.so")

# These describe the user's target. Rust flags would also replace those of .cargo/config.toml.
set(unset CC CXX AR CFLAGS CXXFLAGS ARFLAGS RUSTFLAGS CARGO_ENCODED_RUSTFLAGS)
list(TRANSFORM unset PREPEND --unset=)
set(cargo_build "${CMAKE_COMMAND}" -E env ${unset}
  "${LANEWISE_CARGO}" build --release --locked --target ${host} --target-dir "${LANEWISE_CARGO_TARGET_DIR}")
