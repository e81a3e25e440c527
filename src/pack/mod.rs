//! Turns several matching scalar computations into one lane's work.

mod bundles;
mod chain;
mod matching;
mod reduction;
mod reroll;
mod stores;
mod transpose;

pub use bundles::{Scalars, Site, add_loads, place_of};
pub use chain::Chain;
pub use matching::Matcher;
pub use reduction::{Classes, FEWEST_TERMS, MOST_TERMS, Summary, Tree, all_sources, rows, source_node, source_of};
pub use reroll::reroll;
pub use stores::{Store, hazards, runs, stretches};
pub use transpose::{MOST_TRANSPOSITIONS, pack_transposing};
