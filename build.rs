//! Compiles the C++ bridge against the headers of LLVM 22.

use std::process::Command;

const BRIDGE: &str = "src/llvm/bridge.cpp";
/// llvm-sys reads it too.
const PREFIX: &str = "LLVM_SYS_221_PREFIX";

fn llvm_config(query: &str) -> String {
    let program = std::env::var(PREFIX).map_or("llvm-config-22".into(), |prefix| format!("{prefix}/bin/llvm-config"));
    let output =
        Command::new(&program).arg(query).output().unwrap_or_else(|error| missing(&format!("{program}: {error}")));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn missing(reason: &str) -> ! {
    println!(
        "cargo::error=Lanewise needs LLVM 22 with its headers ({reason}). On Debian: apt-get install llvm-22-dev. \
         Elsewhere, set {PREFIX} to where LLVM 22 is installed."
    );
    std::process::exit(0)
}

fn main() {
    println!("cargo::rerun-if-changed={BRIDGE}");
    println!("cargo::rerun-if-env-changed={PREFIX}");
    let headers = llvm_config("--includedir");
    if !std::path::Path::new(&headers).join("llvm/Plugins/PassPlugin.h").exists() {
        missing(&format!("no headers in {headers}"));
    }
    // Only the unit tests link LLVM.
    println!("cargo::rustc-link-search={}", llvm_config("--libdir"));
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").flags(["-fno-rtti", "-fno-exceptions", "-isystem", &headers]);
    let objects = build.define("NDEBUG", None).opt_level(1).debug(false).file(BRIDGE).compile_intermediates();
    // Another major version of LLVM lacks some of the symbols, and must still get as far as our message.
    let objcopy = format!("{}/llvm-objcopy", llvm_config("--bindir"));
    let weakened = Command::new(objcopy).args(["--wildcard", "--weaken-symbol=_Z*4llvm*"]).args(&objects).status();
    assert!(weakened.is_ok_and(|status| status.success()), "llvm-objcopy failed");
    cc::Build::new().cpp(true).objects(objects).compile("bridge");
}
