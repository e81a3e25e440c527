//! Copies LLVM's IR into a graph. Lifting only reads.

mod block;
mod composite;
mod flow;
mod loops;
mod merge;
mod trace;
mod values;

pub use block::{BlockLifter, Positions};
pub use loops::{Entry, LiftedLoop, lift_loop};
pub use trace::Fork;
pub use values::{Meaning, Values, meaning};
