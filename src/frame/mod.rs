//! Frames put the control flow around widened steps, and choose their sizes by price.

mod baseline;
mod chain;
mod choice;
mod counted;
mod cursors;
mod describe;
mod ending;
mod exit;
mod prepare;
mod reduce;
mod search;
mod stages;
mod store_groups;
mod straight;

pub use chain::plan_chain;
pub use choice::{Approved, Setting, choose};
pub use describe::with_notes;
pub use prepare::{Prepared, prepare};
pub use reduce::Reducer;
pub use store_groups::{Packed, Packer};
pub use straight::Replacement;
