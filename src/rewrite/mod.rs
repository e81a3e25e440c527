//! Turns a region into an equivalent one that is easier to analyse or cheaper to widen.

mod addresses;
mod branches;
mod choices;
mod complex;
mod forward;
mod hoist;
mod inductions;
mod last_iteration;
mod narrow;
mod patterns;
mod permutations;
mod prefixes;
mod readable;
mod rotated;
mod tables;
mod tabulate;
mod unroll;
mod updates;

pub use addresses::{assume_unit_strides, canonicalize_addresses};
pub use branches::join_stores;
pub use choices::split_selected_addresses;
pub use complex::fuse_complex;
pub use forward::forward_stores;
pub use hoist::Hoisting;
pub use inductions::{close_inductions, close_results};
pub use last_iteration::drop_tests_for_last_iteration;
pub use narrow::narrow;
pub use patterns::{extreme, fuse_patterns};
pub use permutations::permute_indexed;
pub use prefixes::find_prefixes;
pub use readable::unguard_readable_loads;
pub use rotated::{assume_equal, derive_phis, settle_reloads};
pub use tables::read_tables;
pub use tabulate::tabulate;
pub use unroll::unroll_along_rows;
pub use updates::join_updates;
