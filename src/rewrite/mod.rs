//! Turns a region into an equivalent one that is easier to analyse or cheaper to widen.

mod addresses;
mod complex;
mod tables;
mod hoist;
mod inductions;
mod narrow;
mod patterns;

pub use addresses::{assume_unit_strides, canonicalize_addresses};
pub use complex::fuse_complex;
pub use tables::read_tables;
pub use hoist::Hoisting;
pub use inductions::{close_inductions, close_results};
pub use narrow::narrow;
pub use patterns::{extreme, fuse_patterns};
