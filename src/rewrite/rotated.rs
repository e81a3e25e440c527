//! LLVM computes some values at the end of the iteration before, and hands them on in a phi: an extended index, or a
//! bound or pointer that it reloads after a store. This takes such phis away again.

use crate::analysis::{Algebra, root_of};
use crate::ir::{Carried, Graph, IntPredicate, Map, NodeId, Op, Region, Ty};

/// Replaces each phi that is a function of others. `firsts` are the values that the outermost ones enter the loop with.
pub fn derive_phis(graph: &mut Graph, region: &mut Region, firsts: &Map<NodeId, NodeId>) {
    let mut derived = Map::default();
    let mut derive_all = |carried: &mut Vec<Carried>| {
        for index in (0..carried.len()).rev() {
            let own = carried.remove(index);
            match derive(graph, &own, carried, firsts) {
                Some(value) => drop(derived.insert(own.phi, value)),
                None => carried.insert(index, own),
            }
        }
    };
    derive_all(&mut region.carried);
    region.visit_inner_loops(|inner| derive_all(&mut inner.carried));
    region.replace(graph, &derived);
}

/// If one function gives both the first and the next value from those of other phis, it does so in every iteration.
fn derive(graph: &mut Graph, own: &Carried, others: &[Carried], firsts: &Map<NodeId, NodeId>) -> Option<NodeId> {
    let first = |carried: &Carried| firsts.get(&carried.phi).copied().unwrap_or(carried.start);
    let (next, ty) = (own.inputs[0], graph.ty(own.phi));
    // One that trails a counter, as in `j = i++`.
    if let Some(counter) = others.iter().find(|other| other.phi == next) {
        let (ahead, mut algebra) = (counter.inputs[0], Algebra::default());
        let op = Some(graph.op(ahead)).filter(|op| matches!(op, Op::Add | Op::Offset(1)) && ty.bits() == 64)?;
        let [_, step] = graph.matching(ahead, op).filter(|&[phi, step]| phi == next && graph.is_invariant(step))?;
        let back = graph.negate(step);
        let [expected, behind] = [first(counter), next].map(|value| graph.make(op, ty, &[value, back]));
        let is_in_object = ty.is_int() || root_of(graph, expected) == root_of(graph, first(own));
        return (is_in_object && algebra.read(graph, expected) == algebra.read(graph, first(own))).then_some(behind);
    }
    let others: Vec<_> = others.iter().filter(|other| !graph.is_invariant(other.inputs[0])).collect();
    let between =
        graph.cone([next], |node| !graph.is_invariant(node) && others.iter().all(|other| other.inputs[0] != node));
    // These are never folded by their ranges, which do not hold after the last iteration.
    let is_pure = |&node: &NodeId| {
        graph.op(node).is_cast() || matches!(graph.op(node), Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Offset(_))
    };
    (!between.is_empty() && between.iter().all(is_pure)).then_some(())?;
    let (at_first, now): (Vec<_>, Vec<_>) =
        others.iter().map(|other| ((other.inputs[0], first(other)), (other.inputs[0], other.phi))).unzip();
    let (expected, mut algebra) = (graph.substitute(next, &at_first), Algebra::default());
    let agrees =
        expected == first(own) || ty == Ty::I64 && algebra.read(graph, expected) == algebra.read(graph, first(own));
    agrees.then(|| graph.substitute(next, &now))
}

/// A phi that only ever changes to what has been loaded ahead of the loop most likely starts with that value too, and
/// then keeps it. Returns each such value with the start, for [`assume_equal`].
pub fn settle_reloads(graph: &mut Graph, region: &mut Region, firsts: &Map<NodeId, NodeId>) -> Vec<(NodeId, NodeId)> {
    let (mut settled, mut pairs) = (Map::default(), Vec::new());
    for (index, carried) in region.carried.iter().enumerate() {
        let Some(reloaded) = only_update(graph, carried.phi, carried.inputs[0]) else { continue };
        let is_load = |node| matches!(graph.op(node), Op::EntryLoad(_));
        if !graph.is_invariant(reloaded)
            || !graph.cone([reloaded], |_| true).into_iter().any(is_load)
            || firsts.get(&carried.phi).is_none_or(|&first| graph.constant(first).is_some())
        {
            continue;
        }
        // One that is used only after the loop is a last value, which has no reason to start the same.
        let mut rest = region.clone();
        rest.carried.remove(index);
        if graph.variant_cone(rest.work()).contains(&carried.phi) {
            pairs.push((reloaded, carried.start));
            // The start is right for the first iteration, so loads through it may come before the check.
            settled.insert(carried.phi, carried.start);
        }
    }
    region.carried.retain(|carried| !settled.contains_key(&carried.phi));
    region.replace(graph, &settled);
    pairs
}

/// Puts the second value of each pair in place of the first. Returns the conditions under which that is wrong.
pub fn assume_equal(graph: &mut Graph, region: &mut Region, pairs: &[(NodeId, NodeId)]) -> Vec<NodeId> {
    region.replace(graph, &pairs.iter().copied().collect());
    let differ = |&(a, b): &(NodeId, NodeId)| {
        let [a, b] = [a, b].map(|value| graph.as_int(value));
        graph.compare(IntPredicate::NE, a, b)
    };
    pairs.iter().map(differ).collect()
}

/// The one value other than the phi that `next` may be.
fn only_update(graph: &Graph, phi: NodeId, next: NodeId) -> Option<NodeId> {
    match graph.matching(next, Op::Select) {
        Some([_, value, kept] | [_, kept, value]) if kept == phi => only_update(graph, phi, value),
        _ => Some(next),
    }
}
