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
mod sizes;
mod stages;
mod steps;
mod store_groups;
mod straight;
mod timing;
mod ways;

pub use chain::plan_chain;
pub use choice::{Approved, Setting, choose};
pub use describe::with_notes;
pub use prepare::{Prepared, prepare};
pub use reduce::Reducer;
pub use store_groups::{Packed, Packer};
pub use straight::Replacement;
