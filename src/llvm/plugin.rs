//! The entry points that LLVM calls.

use super::bridge::{self, Opaque, Text};
use super::{Function, Value};
use crate::pass;
use llvm_sys::prelude::LLVMValueRef;
use std::ffi::{c_char, c_void};
use std::num::NonZero;

const LLVM_MAJOR: u32 = 22;

#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(Opaque),
    before_codegen: *const c_void,
}

#[unsafe(no_mangle)]
pub extern "C" fn llvmGetPassPluginInfo() -> PluginInfo {
    if !lanewise_fits_host() {
        let found = NonZero::new(bridge::lanewise_host_major()).map_or("15 or older".into(), |major| major.to_string());
        eprintln!("error: Lanewise needs LLVM {LLVM_MAJOR}, but this program has LLVM {found}");
    }
    PluginInfo {
        // No host takes version zero.
        api_version: if lanewise_fits_host() { 2 } else { 0 },
        name: c"Lanewise".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        register: bridge::lanewise_register,
        before_codegen: std::ptr::null(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn lanewise_fits_host() -> bool {
    bridge::lanewise_host_major() == LLVM_MAJOR
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lanewise_has_pass(name: Text) -> bool {
    pass::exists(&unsafe { name.read() })
}

#[unsafe(no_mangle)]
extern "C" fn lanewise_runs_at(speed: u32, size: u32) -> bool {
    pass::runs_at(speed, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lanewise_run(name: Text, pipeline: Text, function: LLVMValueRef, host: Opaque) -> bool {
    unsafe { pass::run(&name.read(), &pipeline.read(), Function { value: Value(function), host }) }
}

/// The value of `-mllvm -lanewise=`.
pub fn command_line_options() -> String {
    unsafe { bridge::lanewise_options().read() }
}
