//! Finds blocks that follow each other through branches which only choose between values.

use super::{Meaning, meaning};
use crate::llvm::{Block, Opcode, Value};
use itertools::Itertools;

const MOST_IN_ARM: usize = 16;
const MOST_FORKS: usize = 64;

/// A branch whose arms can both be computed, and meet again at once.
pub struct Fork {
    pub head: Block,
    pub arms: Vec<Block>,
    pub join: Block,
}

impl Fork {
    fn after(head: Block) -> Option<Fork> {
        let branch = head.terminator();
        // A branch with weights is predictable, or has been measured.
        (branch.is(Opcode::Br) && !branch.has_metadata("prof")).then_some(())?;
        let computes = |value: Value| match meaning(value) {
            Ok(Meaning::Plain(op, _)) => !op.is_division(),
            other => matches!(other, Ok(Meaning::Address)),
        };
        let beyond = |arm: Block| {
            let work =
                arm.instructions().filter(|&value| value != arm.terminator()).take(MOST_IN_ARM + 1).collect_vec();
            let is_arm = arm.predecessors().count() == 1 && work.len() <= MOST_IN_ARM && work.into_iter().all(computes);
            arm.successors().exactly_one().ok().filter(|_| is_arm && arm.terminator().is(Opcode::Br))
        };
        let ways: [Block; 2] = head.successors().collect_array().filter(|[yes, no]| yes != no)?;
        let join = ways.iter().map(|&way| beyond(way).unwrap_or(way)).all_equal_value().ok()?;
        let is_closed = join != head && join.predecessors().count() == 2 && join.phis().all(|phi| meaning(phi).is_ok());
        is_closed.then(|| Fork { head, arms: ways.into_iter().filter(|&way| way != join).collect(), join })
    }

    /// The forks that follow each other from `block` on.
    pub fn all_from(block: Block) -> Vec<Fork> {
        std::iter::successors(Fork::after(block), |fork| Fork::after(fork.join)).take(MOST_FORKS).collect()
    }

    /// The condition, and what a phi of the join gets if it holds and if not.
    pub fn choice(&self, phi: Value) -> Vec<Value> {
        let from = self.head.successors().map(|way| if way == self.join { self.head } else { way });
        self.head.terminator().condition().into_iter().chain(from.filter_map(|from| phi.incoming_from(from))).collect()
    }
}
