//! Lanewise: an LLVM pass plugin that vectorizes AArch64 code. docs/architecture.md explains the stages, which are
//! listed here in the order in which code goes through them.

mod ir;
mod llvm;
mod options;
mod refusal;
mod target;

mod lift;

mod analysis;
mod idiom;
mod pack;
mod rewrite;

mod widen;

mod cost;
mod frame;

mod emit;

mod pass;
