//! LLVM's analyses of one function, as it was when they were made.

use super::bridge::*;
use super::{Block, Function, Value};

pub struct Analyses {
    raw: Opaque,
    pub function: Function,
}

/// Valid for as long as its [`Analyses`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Loop(pub(super) Opaque);

impl Drop for Analyses {
    fn drop(&mut self) {
        unsafe { lanewise_analyses_free(self.raw) }
    }
}

impl Analyses {
    pub fn new(function: Function) -> Self {
        Analyses { raw: unsafe { lanewise_analyses_new(function.host, function.value.0) }, function }
    }

    /// Each loop comes before those inside it.
    pub fn loops(&self) -> Vec<Loop> {
        let mut count = 0;
        unsafe { slice(lanewise_loops(self.raw, &mut count), count) }.iter().map(|&raw| Loop(raw)).collect()
    }

    pub fn loop_of(&self, block: Block) -> Option<Loop> {
        Loop::new(unsafe { lanewise_loop_of(self.raw, block.0) })
    }

    /// Whether the loop has a preheader, one latch and exits of its own, whose phis are its only outside users.
    pub fn is_canonical(&self, of: Loop) -> bool {
        unsafe { lanewise_loop_is_canonical(self.raw, of.0) }
    }

    /// LLVM's scalar evolution reads all the tests on the way to a loop, each time and recursively.
    fn is_quick(&self, of: Loop) -> bool {
        const MOST_DOMINATORS: u32 = 100;
        unsafe { lanewise_loop_level(self.raw, of.0) <= MOST_DOMINATORS }
    }

    /// A proven bound on how often the header runs.
    pub fn max_trips(&self, of: Loop) -> Option<u64> {
        self.is_quick(of).then(|| unsafe { lanewise_loop_max_trips(self.raw, of.0) }.into()).filter(|&trips| trips > 0)
    }

    /// Whether LLVM can tell how often the loop runs, which proves that it ends.
    pub fn is_finite(&self, of: Loop) -> bool {
        self.is_quick(of) && unsafe { lanewise_loop_is_finite(self.raw, of.0) }
    }

    /// Copies the first iterations in front of a canonical loop. All loops stay canonical.
    pub fn peel(&self, of: Loop, count: u32) {
        unsafe { lanewise_peel(self.raw, of.0, count) }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        unsafe { lanewise_is_reachable(self.raw, block.0) }
    }

    /// How often a block runs for one call of the function, by a profile or by LLVM's estimate.
    pub fn frequency(&self, block: Block) -> f32 {
        unsafe { lanewise_block_frequency(self.raw, block.0) }
    }

    pub fn edge_probability(&self, from: Block, to: Block) -> f32 {
        unsafe { lanewise_edge_probability(self.raw, from.0, to.0) }
    }

    /// Of an integer of at most 64 bits, given the tests that lead to the loop.
    pub fn signed_range(&self, value: Value, within: Option<Loop>) -> (i64, i64) {
        if within.is_some_and(|of| !self.is_quick(of)) {
            return (i64::MIN, i64::MAX);
        }
        let (mut low, mut high) = (0, 0);
        unsafe {
            lanewise_signed_range(
                self.raw,
                value.0,
                within.map_or(std::ptr::null_mut(), |of| of.0),
                &mut low,
                &mut high,
            )
        };
        (low, high)
    }

    /// Whether two loads or stores may touch the same byte, in any two iterations. Alias scopes count if `scoped`.
    pub fn may_ever_alias(&self, first: Value, second: Value, scoped: bool) -> bool {
        unsafe { lanewise_may_alias(self.raw, first.0, second.0, scoped) }
    }

    /// Whether `instruction` may read, and whether it may write, what the load or store `access` touches.
    pub fn effect_on(&self, instruction: Value, access: Value) -> (bool, bool) {
        let effect = unsafe { lanewise_effect_on(self.raw, instruction.0, access.0) };
        (effect & 1 != 0, effect & 2 != 0)
    }
}

impl Loop {
    fn new(raw: Opaque) -> Option<Loop> {
        (!raw.is_null()).then_some(Loop(raw))
    }

    pub fn parent(self) -> Option<Loop> {
        Loop::new(unsafe { lanewise_loop_parent(self.0) })
    }

    pub fn outermost(self) -> Loop {
        self.parent().map_or(self, Loop::outermost)
    }

    /// The header first.
    pub fn blocks(&self) -> &[Block] {
        let mut count = 0;
        unsafe { slice(lanewise_loop_blocks(self.0, &mut count).cast(), count) }
    }

    pub fn header(self) -> Block {
        self.blocks()[0]
    }

    /// `None` if several blocks jump back.
    pub fn latch(self) -> Option<Block> {
        Some(Block(unsafe { lanewise_loop_latch(self.0) })).filter(|block| !block.0.is_null())
    }

    /// The preheader of a canonical loop; else one of the blocks that enter it.
    pub fn entering(self) -> Block {
        self.header().predecessors().find(|&block| !self.contains(block)).expect("a loop is reachable")
    }

    pub fn contains(self, block: Block) -> bool {
        unsafe { lanewise_loop_contains(self.0, block.0) }
    }

    pub fn defines(self, value: Value) -> bool {
        value.block().is_some_and(|block| self.contains(block))
    }

    pub fn instructions(&self) -> impl Iterator<Item = Value> {
        self.blocks().iter().flat_map(|block| block.instructions())
    }

    /// Whether a pragma promises that no iteration depends on another through memory.
    pub fn is_parallel(self) -> bool {
        unsafe { lanewise_loop_is_parallel(self.0) }
    }

    /// The average trip count that branch weights give.
    pub fn profiled_trips(self) -> Option<u64> {
        Some(unsafe { lanewise_loop_profiled_trips(self.0) }.into()).filter(|&trips| trips > 0)
    }

    /// The value of an `llvm.loop` property; one if it is only a flag.
    pub fn property(self, name: &str) -> Option<i64> {
        let mut value = 0;
        unsafe { lanewise_loop_attribute(self.0, name.into(), &mut value) }.then_some(value)
    }
}
