//! Lanewise's own representation. One graph of operations serves a [`Region`], which says what one lane does, and
//! every [`Plan`] that is tried for it. LLVM's IR is untouched until a plan is emitted.

pub mod big_endian;
mod build;
mod fold;
mod graph;
mod op;
mod plan;
mod range;
mod region;
mod schedule;

pub use crate::llvm::{Elem, FloatPredicate, IntPredicate, Lanes, Ty};
pub use graph::{Args, Graph, Mem, NodeId};
pub use op::{Flags, Intrinsic, ListId, MemId, NAMED, Op, PredicateExt};
pub use plan::{Anchor, BlockId, Edge, End, Goal, Odds, Plan, PlanBuilder, Weight};
pub use range::Range;
pub use region::{Carried, Idiom, Inner, Item, Region};
pub use schedule::Schedule;

pub type Map<K, V> = rustc_hash::FxHashMap<K, V>;
pub type Set<K> = rustc_hash::FxHashSet<K>;
