//! Copies LLVM's IR into a graph. Lifting only reads.

mod flow;
mod loops;
mod values;

pub use loops::{Entry, LiftedLoop, lift_loop};
pub use values::Values;
