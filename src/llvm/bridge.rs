//! The functions of bridge.cpp.

use llvm_sys::prelude::*;
use std::ffi::{c_char, c_void};

pub type Opaque = *mut c_void;

/// A string that is borrowed across the bridge.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    data: *const u8,
    size: usize,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Text { data: text.as_ptr(), size: text.len() }
    }
}

impl Text {
    /// # Safety
    /// The text must be alive.
    pub unsafe fn read(self) -> String {
        unsafe { read(self.data.cast(), self.size) }
    }
}

/// # Safety
/// `data` must point to `size` elements, or `size` must be zero.
pub unsafe fn slice<'a, T>(data: *const T, size: usize) -> &'a [T] {
    if size == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, size) } }
}

/// # Safety
/// As for [`slice`].
pub unsafe fn read(data: *const c_char, size: usize) -> String {
    String::from_utf8_lossy(unsafe { slice(data.cast(), size) }).into_owned()
}

type Value = LLVMValueRef;
type Block = LLVMBasicBlockRef;

unsafe extern "C" {
    pub fn lanewise_register(builder: Opaque);
    pub safe fn lanewise_host_major() -> u32;
    pub fn lanewise_options() -> Text;
    pub fn lanewise_run_passes(host: Opaque, function: Value, pipeline: Text);
    pub fn lanewise_features(triple: Text, cpu: Text, features: Text, wanted: *const Text, count: usize) -> u64;
    pub fn lanewise_remark(
        passed: bool,
        pass: *const c_char,
        name: Text,
        message: Text,
        at: Value,
        location: LLVMMetadataRef,
    );
    pub fn lanewise_location(at: Value, of_loop: Opaque) -> LLVMMetadataRef;
    pub fn lanewise_demangle(name: Text) -> Text;
    pub fn lanewise_diagnose(function: Value, error: bool, message: Text);
    pub fn lanewise_never_ran(function: Value) -> bool;
    pub fn lanewise_is_broken(function: Value) -> bool;

    pub fn lanewise_analyses_new(host: Opaque, function: Value) -> Opaque;
    pub fn lanewise_analyses_free(analyses: Opaque);
    pub fn lanewise_loops(analyses: Opaque, count: *mut usize) -> *const Opaque;
    pub fn lanewise_loop_of(analyses: Opaque, block: Block) -> Opaque;
    pub fn lanewise_loop_parent(of: Opaque) -> Opaque;
    pub fn lanewise_loop_contains(of: Opaque, block: Block) -> bool;
    pub fn lanewise_loop_latch(of: Opaque) -> Block;
    pub fn lanewise_loop_blocks(of: Opaque, count: *mut usize) -> *const Block;
    pub fn lanewise_loop_is_canonical(analyses: Opaque, of: Opaque) -> bool;
    pub fn lanewise_loop_max_trips(analyses: Opaque, of: Opaque) -> u32;
    pub fn lanewise_loop_is_finite(analyses: Opaque, of: Opaque) -> bool;
    pub fn lanewise_loop_is_parallel(of: Opaque) -> bool;
    pub fn lanewise_loop_profiled_trips(of: Opaque) -> u32;
    pub fn lanewise_loop_attribute(of: Opaque, name: Text, value: *mut i64) -> bool;
    pub fn lanewise_loop_level(analyses: Opaque, of: Opaque) -> u32;
    pub fn lanewise_is_reachable(analyses: Opaque, block: Block) -> bool;
    pub fn lanewise_block_frequency(analyses: Opaque, block: Block) -> f32;
    pub fn lanewise_edge_probability(analyses: Opaque, from: Block, to: Block) -> f32;
    pub fn lanewise_signed_range(analyses: Opaque, value: Value, within: Opaque, low: *mut i64, high: *mut i64);
    pub fn lanewise_may_alias(analyses: Opaque, first: Value, second: Value, scoped: bool) -> bool;
    pub fn lanewise_effect_on(analyses: Opaque, instruction: Value, access: Value) -> u32;
    pub fn lanewise_always_continues(instruction: Value) -> bool;
    pub fn lanewise_touches_memory(instruction: Value) -> bool;
    pub fn lanewise_readable_bytes(function: Value, pointer: Value) -> u64;

    pub fn lanewise_offsets(
        function: Value,
        gep: Value,
        constant: *mut i64,
        indices: *mut Value,
        scales: *mut i64,
    ) -> i32;
    pub fn lanewise_constant_bits(value: Value, bits: *mut u64) -> bool;
    pub fn lanewise_constant_at(function: Value, global: Value, ty: LLVMTypeRef, offset: i64) -> Value;
    pub fn lanewise_has_no_wrap(instruction: Value, signed: bool) -> bool;
    pub fn lanewise_call(
        builder: LLVMBuilderRef,
        name: Text,
        result: LLVMTypeRef,
        arguments: *const Value,
        count: usize,
    ) -> Value;
    pub fn lanewise_merge_alias_facts(merged: Value, parts: *const Value, count: usize, scoped: bool);
    pub fn lanewise_tag_loop(latch: Value, like: Value, added: *const LLVMMetadataRef, count: usize, keep_hints: bool);
    pub fn lanewise_peel(analyses: Opaque, of: Opaque, count: u32);
    pub fn lanewise_rename_predecessor(block: Block, from: Block, to: Block);
    pub fn lanewise_forget_predecessor(block: Block, from: Block);
    pub fn lanewise_split_before(first: Value) -> Block;
    pub fn lanewise_delete_unreachable(function: Value);
    pub fn lanewise_erase_with_operands(value: Value);
}
