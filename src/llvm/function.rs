//! The function that a pass runs on, with the host's services: remarks, diagnostics and LLVM's own passes.

use super::bridge::*;
use super::{Block, Loop, Ty, Value};
use llvm_sys::LLVMAttributeFunctionIndex as FUNCTION;
use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMDILocationGetColumn, LLVMDILocationGetLine, LLVMDILocationGetScope, LLVMDIScopeGetFile};
use llvm_sys::prelude::LLVMMetadataRef;
use llvm_sys::prelude::*;
use llvm_sys::target::{LLVMByteOrder, LLVMByteOrdering, LLVMGetModuleDataLayout, LLVMPointerSize};
use std::ffi::CStr;
use std::iter::successors;

#[derive(Clone, Copy)]
pub struct Function {
    pub(super) value: Value,
    pub(super) host: Opaque,
}

/// A number for a source file, a line and a column. All inlined copies of the code there share them.
pub type Source = (usize, u32, u32);

pub struct Remark<'a> {
    pub passed: bool,
    pub pass: &'static CStr,
    pub name: &'static str,
    pub message: &'a str,
    pub at: Value,
    /// Gives the source line in place of `at`.
    pub of_loop: Option<Loop>,
}

impl Remark<'_> {
    fn location(&self) -> LLVMMetadataRef {
        unsafe { lanewise_location(self.at.0, self.of_loop.map_or(std::ptr::null_mut(), |of| of.0)) }
    }

    pub fn source(&self) -> Option<Source> {
        let at = Some(self.location()).filter(|at| !at.is_null())?;
        unsafe {
            Some((
                LLVMDIScopeGetFile(LLVMDILocationGetScope(at)).addr(),
                LLVMDILocationGetLine(at),
                LLVMDILocationGetColumn(at),
            ))
        }
    }

    pub fn emit(self) {
        let (name, message) = (self.name.into(), self.message.into());
        unsafe { lanewise_remark(self.passed, self.pass.as_ptr(), name, message, self.at.0, self.location()) }
    }
}

/// A C++ or Rust symbol as its source spells it.
pub fn demangle(name: &str) -> String {
    unsafe { lanewise_demangle(name.into()).read() }
}

/// For each of `wanted`, whether the core and its feature string imply it.
pub fn present_features<const N: usize>(triple: &str, cpu: &str, features: &str, wanted: [&str; N]) -> [bool; N] {
    let bits =
        unsafe { lanewise_features(triple.into(), cpu.into(), features.into(), wanted.map(Text::from).as_ptr(), N) };
    std::array::from_fn(|index| bits >> index & 1 == 1)
}

impl Function {
    pub fn name(self) -> String {
        self.value.name()
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let present = |block: LLVMBasicBlockRef| (!block.is_null()).then_some(Block(block));
        let first = present(unsafe { LLVMGetFirstBasicBlock(self.value.0) });
        successors(first, move |block| present(unsafe { LLVMGetNextBasicBlock(block.0) }))
    }

    fn module(self) -> LLVMModuleRef {
        unsafe { LLVMGetGlobalParent(self.value.0) }
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetModuleContext(self.module()) }
    }

    pub fn triple(self) -> String {
        unsafe { CStr::from_ptr(LLVMGetTarget(self.module())) }.to_string_lossy().into_owned()
    }

    pub fn is_big_endian(self) -> bool {
        unsafe { LLVMByteOrder(LLVMGetModuleDataLayout(self.module())) == LLVMByteOrdering::LLVMBigEndian }
    }

    pub fn pointer_bytes(self) -> u32 {
        unsafe { LLVMPointerSize(LLVMGetModuleDataLayout(self.module())) }
    }

    /// The value of an attribute that LLVM knows by number, such as `optsize`; zero if it is only a flag.
    pub fn attribute(self, name: &str) -> Option<u64> {
        unsafe {
            let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
            let found = LLVMGetEnumAttributeAtIndex(self.value.0, FUNCTION, kind);
            (!found.is_null()).then(|| LLVMGetEnumAttributeValue(found))
        }
    }

    /// Whether a profile saw no call of it.
    pub fn never_ran(self) -> bool {
        unsafe { lanewise_never_ran(self.value.0) }
    }

    pub fn string_attribute(self, name: &str) -> Option<String> {
        unsafe {
            let found = LLVMGetStringAttributeAtIndex(self.value.0, FUNCTION, name.as_ptr().cast(), name.len() as u32);
            let mut size = 0;
            (!found.is_null()).then(|| read(LLVMGetStringAttributeValue(found, &mut size), size as usize))
        }
    }

    /// A `getelementptr` as a constant offset and scaled indices.
    pub fn offsets(self, gep: Value) -> Option<(i64, Vec<(Value, i64)>)> {
        let most = gep.operands().count();
        let (mut constant, mut indices, mut scales) = (0, vec![gep; most], vec![0; most]);
        let count = unsafe {
            lanewise_offsets(self.value.0, gep.0, &mut constant, indices.as_mut_ptr().cast(), scales.as_mut_ptr())
        };
        Some((constant, indices.into_iter().zip(scales).take(count.try_into().ok()?).collect()))
    }

    /// How many bytes from `pointer` on can be read for as long as the function runs.
    pub fn readable_bytes(self, pointer: Value) -> u64 {
        unsafe { lanewise_readable_bytes(self.value.0, pointer.0) }
    }

    /// The bits that a constant global holds at an offset.
    pub fn constant_at(self, global: Value, ty: Ty, offset: i64) -> Option<u64> {
        Value::new(unsafe { lanewise_constant_at(self.value.0, global.0, ty.to_llvm(self.context()), offset) })?
            .constant_bits()
    }

    /// Runs LLVM's passes, named as for `opt -passes=`. No [`super::Analyses`] may be in use.
    pub fn run_passes(self, pipeline: &str) {
        unsafe { lanewise_run_passes(self.host, self.value.0, pipeline.into()) }
    }

    pub fn delete_unreachable_blocks(self) {
        unsafe { lanewise_delete_unreachable(self.value.0) }
    }

    /// Prints what the verifier finds.
    pub fn is_broken(self) -> bool {
        unsafe { lanewise_is_broken(self.value.0) }
    }

    pub fn warn(self, message: &str) {
        unsafe { lanewise_diagnose(self.value.0, false, message.into()) }
    }

    pub fn error(self, message: &str) {
        unsafe { lanewise_diagnose(self.value.0, true, message.into()) }
    }
}
