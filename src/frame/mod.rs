//! Frames put the control flow around widened steps, and choose their sizes by price.

mod choice;
mod counted;
mod prepare;

pub use choice::{Approved, Setting, choose};
pub use prepare::{Prepared, prepare};
