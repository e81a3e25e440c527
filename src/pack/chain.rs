//! Finds chains of `&&` or `||` that are still branches, because a later test reads what an earlier one may guard.

use crate::ir::{NodeId, Op};
use crate::lift::BlockLifter;
use crate::llvm::{Block, Opcode, Value};
use itertools::Itertools;

const FEWEST_TESTS: usize = 4;
const MOST_TESTS: usize = 32;

/// Each block but the last may leave for the block of `result`, which then gets `decided`.
pub struct Chain {
    pub blocks: Vec<Block>,
    pub result: Value,
    pub decided: bool,
}

impl Chain {
    /// The chain that ends in this block, if there is one.
    pub fn ending_in(end: Block) -> Option<Chain> {
        let result = end.phis().exactly_one().ok().filter(|phi| phi.ty().is_some())?;
        let (last, _) = result.incoming().filter(|(_, value)| value.is_instruction()).exactly_one().ok()?;
        let only_reads = |block: Block| {
            let reads = |value: Value| value.is(Opcode::Load) && value.is_plain_access();
            let computes = |value: Value| !value.touches_memory() && value.always_continues() && !value.is(Opcode::Phi);
            block.instructions().all(|value| value == block.terminator() || reads(value) || computes(value))
        };
        let constant = |block: Block| result.incoming_from(block)?.constant_bits();
        let decided = constant(last.predecessors().exactly_one().ok()?).filter(|&bits| bits <= 1)?;
        // A branch with weights is predictable, or has been measured.
        let before = |&block: &Block| {
            let before = block.predecessors().exactly_one().ok().filter(|_| only_reads(block))?;
            let is_test = before.terminator().is(Opcode::Br) && !before.terminator().has_metadata("prof");
            (is_test && before != end && constant(before) == Some(decided)).then_some(before)
        };
        let mut blocks = std::iter::successors(Some(last), before).take(MOST_TESTS).collect_vec();
        blocks.reverse();
        let is_chain = blocks.len() >= FEWEST_TESTS && last.successors().count() == 1 && last != end;
        is_chain.then_some(Chain { blocks, result, decided: decided == 1 })
    }

    /// For each test, the condition under which it decides the result.
    pub fn tests(&self, lifter: &mut BlockLifter) -> Option<Vec<NodeId>> {
        let (&last, branching) = self.blocks.split_last()?;
        let value = lifter.lift(self.result.incoming_from(last)?);
        let flag = lifter.values.graph.matching(value, Op::ZExt).map_or(value, |[flag]| flag);
        let mut tests = Vec::new();
        for block in branching {
            tests
                .push((lifter.lift(block.terminator().condition()?), block.successors().next() == self.result.block()));
        }
        tests.push((flag, self.decided));
        let graph = &mut *lifter.values.graph;
        let is_flag = graph.ty(flag).is_bool();
        is_flag.then(|| tests.into_iter().map(|(test, holds)| if holds { test } else { graph.not(test) }).collect())
    }
}
