//! Safe handles to LLVM's objects: the only module with `unsafe` code.
//!
//! A handle is valid during the pass invocation that produced it, until its object is deleted. Nothing here decides
//! anything about vectorization.

#![allow(unsafe_code)]

mod analyses;
mod bridge;
mod builder;
mod function;
pub mod plugin;
mod ty;
mod value;

pub use analyses::{Analyses, Loop};
pub use builder::{Builder, LoopProperty};
pub use function::{Function, Remark, Source, demangle, present_features};
pub use inkwell::values::InstructionOpcode as Opcode;
pub use inkwell::{FloatPredicate, IntPredicate};
pub use ty::{Elem, Lanes, Ty};
pub use value::{Block, Value};

#[cfg(test)]
#[link(name = "LLVM-22", kind = "dylib")]
unsafe extern "C" {}
