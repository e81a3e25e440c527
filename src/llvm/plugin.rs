//! The entry points that LLVM calls.

use super::bridge::{self, Opaque, Text};
use super::{Function, Value};
use crate::pass;
use llvm_sys::prelude::LLVMValueRef;
use std::ffi::{c_char, c_void};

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
    PluginInfo {
        api_version: 2,
        name: c"Lanewise".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        register: bridge::lanewise_register,
        before_codegen: std::ptr::null(),
    }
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
