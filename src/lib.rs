//! Lanewise: an LLVM pass plugin that vectorizes AArch64 code. docs/architecture.md explains the stages, which are
//! listed here so that each imports only from those above it.

mod llvm;

mod options;
mod refusal;
mod target;

mod ir;

mod analysis;

mod lift;

mod idiom;
mod pack;
mod rewrite;

mod widen;

mod cost;
mod frame;

mod emit;

mod pass;
