//! Lanewise's own representation. One graph of operations serves a [`Region`], which says what one lane does, and
//! every [`Plan`] that is tried for it. LLVM's IR is untouched until a plan is emitted.

pub mod big_endian;
mod build;
mod flags;
mod fold;
mod graph;
mod intrinsic;
mod op;
mod plan;
mod predicate;
mod range;
mod region;
mod schedule;

pub use crate::llvm::{Elem, FloatPredicate, IntPredicate, Lanes, Ty};
pub use flags::Flags;
pub use graph::{Args, Graph, Mem, NodeId};
pub use intrinsic::Intrinsic;
pub use op::{ListId, MemId, NAMED, Op};
pub use plan::{Anchor, BlockId, Edge, End, Goal, Odds, Plan, PlanBuilder, Weight};
pub use predicate::PredicateExt;
pub use range::Range;
pub use region::{Carried, Idiom, Inner, Item, Region};
pub use schedule::Schedule;

pub type Map<K, V> = rustc_hash::FxHashMap<K, V>;
pub type Set<K> = rustc_hash::FxHashSet<K>;

/// An empty map with room for `count` entries.
pub fn map_for<K, V>(count: usize) -> Map<K, V> {
    Map::with_capacity_and_hasher(count, Default::default())
}
