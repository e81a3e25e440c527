//! A loop that takes several elements at a time may test each against the loop's own bound: `i + 3 < n` where the loop
//! goes on if `i + 8 < n`. Such a test holds in every iteration that goes on, so only the last one needs it.

use crate::analysis::Algebra;
use crate::ir::{Flags, Graph, IntPredicate, NodeId, Op, PredicateExt, Region};

/// Returns whether any was dropped. The scalar loop must then run the last iteration.
pub fn drop_tests_for_last_iteration(graph: &mut Graph, region: &mut Region, leaves: NodeId) -> bool {
    use IntPredicate::*;
    let Op::ICmp(predicate @ (UGE | SGE | UGT | SGT)) = graph.op(leaves) else { return false };
    let (next, bound, mut algebra, mut dropped) =
        (graph.arg(leaves, 0), graph.arg(leaves, 1), Algebra::default(), false);
    // The counter of this iteration, from which the tested value and the next counter both go up without wrapping.
    let Some((counter, step)) =
        graph.with_constant(next, Op::Add).filter(|&(counter, _)| graph.op(counter) == Op::Induction)
    else {
        return false;
    };
    let flagged = graph.flags(next).has(Flags::no_wrap(matches!(predicate, SGE | SGT)));
    if !(flagged || graph.bits(counter) == 64 && graph.is_zero(graph.arg(counter, 0))) || step > 256 {
        return false;
    }
    region.rewrite(graph, |graph, test| {
        let Op::ICmp(own) = graph.op(test) else { return None };
        let [value, _] = graph
            .matching(test, Op::ICmp(own))
            .filter(|&[_, other]| other == bound && (own == predicate || own == predicate.inverse()))?;
        let ahead = algebra.read(graph, value).minus(&algebra.read(graph, counter)).constant()?;
        dropped |= (0..=step as i64).contains(&ahead);
        (0..=step as i64).contains(&ahead).then(|| graph.bool(own != predicate))
    });
    dropped
}
