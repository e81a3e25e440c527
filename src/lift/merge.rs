//! Finds the one block that all exits of a loop lead to, and what its phis get by each of them.

use super::values::{Context, Meaning, Values, meaning};
use crate::ir::NodeId;
use crate::llvm::{Block, Value};
use itertools::Itertools;

/// How many blocks, of how many instructions, may lie in between.
const MOST_HOPS: usize = 2;
const MOST_INSTRUCTIONS: usize = 8;

type Edge = (Block, Block);

/// The edges that follow from an exit edge, through blocks that only compute values for the next one's phis.
fn onward(edge: Edge) -> impl Iterator<Item = Edge> {
    let hop = |&(_, block): &Edge| {
        let (next, end) = (block.successors().exactly_one().ok()?, block.terminator());
        let is_local = |value: Value| {
            let hands_on = |user: Value| {
                next.phis().contains(&user) && user.incoming().all(|(from, other)| other != value || from == block)
            };
            let is_pure = meaning(value).is_ok_and(|meaning| {
                matches!(meaning, Meaning::Phi | Meaning::Address)
                    || matches!(meaning, Meaning::Plain(op, _) if !op.is_division())
            });
            is_pure && value.users().all(|user| user.block() == Some(block) || hands_on(user))
        };
        let is_small = block.instructions().nth(MOST_INSTRUCTIONS).is_none();
        (is_small && block.instructions().filter(|&value| value != end).all(is_local)).then_some((block, next))
    };
    std::iter::successors(Some(edge), hop).take(MOST_HOPS + 1)
}

/// The block, and for each edge one value for each of its phis.
pub fn common_exit(values: &mut Values, edges: &[Edge]) -> Option<(Block, Vec<Vec<NodeId>>)> {
    let (_, target) = onward(*edges.first()?)
        .find(|&(_, target)| edges.iter().all(|&edge| onward(edge).any(|(_, to)| to == target)))?;
    target.phis().all(|phi| meaning(phi).is_ok()).then_some(())?;
    let context = Context { predicate: values.graph.bool(true), certain: false, level: 0 };
    let mut follow = |edge: Edge| {
        for (from, to) in onward(edge) {
            let incoming =
                to.phis().map(|phi| values.get(phi.incoming_from(from).expect("a predecessor"))).collect_vec();
            if to == target {
                return Some(incoming);
            }
            values.known.extend(to.phis().zip(incoming));
            for instruction in to.instructions().skip(to.phis().count()).filter(|&value| value != to.terminator()) {
                values.lift(instruction, &meaning(instruction).ok()?, context).ok()?;
            }
        }
        None
    };
    Some((target, edges.iter().map(|&edge| follow(edge)).collect::<Option<_>>()?))
}
