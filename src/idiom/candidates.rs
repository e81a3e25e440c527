//! An iteration may offer several candidates for an extreme, as an unrolled loop or a short row does. They first compete
//! with each other, starting from the worst value there is, and only their winner meets the phi.

use super::Dependents;
use crate::ir::FloatPredicate::{OGT, OLT};
use crate::ir::{Flags, Graph, Idiom, NodeId, Op, PredicateExt, Region, Ty};
use itertools::Itertools;

/// The comparison of a candidate with `best` that `condition` is, and that candidate.
pub(super) fn comparison(graph: &Graph, condition: NodeId, best: NodeId) -> Option<(Op, NodeId)> {
    let (op, value) = match (graph.op(condition), graph.args(condition)) {
        (op, &[value, other]) if other == best => (op, value),
        (Op::ICmp(predicate), &[other, value]) if other == best => (Op::ICmp(predicate.swapped()), value),
        (Op::FCmp(predicate), &[other, value]) if other == best => (Op::FCmp(predicate.swapped()), value),
        _ => return None,
    };
    op.extreme().map(|_| (op, value))
}

/// The conditions under which a companion changes, earliest first. Those that give it one value come as a group.
fn changes(graph: &Graph, phi: NodeId, next: NodeId, dependents: &[&Dependents]) -> Option<Vec<Vec<NodeId>>> {
    let (mut node, mut groups) = (next, Vec::new());
    while node != phi {
        let [condition, value, before] = graph.matching(node, Op::Select)?;
        dependents.iter().all(|dependents| !dependents.contains(graph, value)).then_some(())?;
        groups.insert(0, graph.flatten(condition, Op::Or));
        node = before;
    }
    Some(groups)
}

pub fn combine_candidates(graph: &mut Graph, region: &mut Region, index: usize, dependents: &Dependents) -> Option<()> {
    let (phi, next) = (region.carried[index].phi, region.carried[index].inputs[0]);
    // Each best so far, and the candidate that meets it.
    let (mut node, mut rounds) = (next, Vec::new());
    while node != phi {
        let (&[_, a, b] | &[a, b]) = graph.args(node) else { return None };
        let (best, value) = if dependents.contains(graph, a) { (a, b) } else { (b, a) };
        (!dependents.contains(graph, value)).then_some(())?;
        rounds.insert(0, (best, value, node));
        node = best;
    }
    (rounds.len() > 1).then_some(())?;
    let round_of = |condition: NodeId| {
        let test = |&(best, value, _): &_| comparison(graph, condition, best).filter(|&(_, other)| other == value);
        rounds.iter().enumerate().find_map(|(number, round)| Some((number, test(round)?.0)))
    };
    let follows = |&other: &usize| {
        other != index && region.carried[other].inputs.iter().any(|&input| dependents.contains(graph, input))
    };
    let (companions, mut ops) = ((0..region.carried.len()).filter(follows).collect_vec(), Vec::new());
    for &other in &companions {
        let carried = Some(&region.carried[other]).filter(|carried| carried.idiom == Idiom::Serial)?;
        let groups =
            changes(graph, carried.phi, carried.inputs[0], &[dependents, &Dependents::of(graph, region, carried.phi)])?;
        let mut seen = Vec::new();
        for group in groups {
            let group: Vec<_> = group.into_iter().map(round_of).collect::<Option<_>>()?;
            seen.extend(group.iter().map(|&(number, _)| number).sorted());
            ops.extend(group.iter().map(|&(_, op)| op));
        }
        seen.into_iter().eq(0..rounds.len()).then_some(())?;
    }
    for (number, &(best, value, node)) in rounds.iter().enumerate() {
        if let Some([condition, ..]) = graph.matching::<3>(node, Op::Select).filter(|args| args[1..] == [value, best]) {
            ops.push(round_of(condition).filter(|&(own, _)| own == number)?.1);
        } else {
            (graph.ty(phi).is_int() && graph.op(node) == ops.first()?.extreme()?.0).then_some(())?;
        }
    }
    // A NaN must never win, and nor may the worst float by being equal.
    let op = ops.into_iter().all_equal_value().ok()?;
    matches!(op, Op::ICmp(_) | Op::FCmp(OGT | OLT)).then_some(())?;

    let worst = graph.identity(op.extreme()?.0, graph.ty(phi), Flags::NONE);
    let others = graph.variant_cone(region.work()).into_iter().filter(|&node| !dependents.contains(graph, node));
    let mut known = others.map(|node| (node, node)).collect_vec();
    known.push((phi, worst));
    known.extend(
        companions.iter().map(|&other| (region.carried[other].phi, graph.int_like(region.carried[other].phi, 0))),
    );
    let winner = graph.substitute(next, &known);
    let wins = graph.make(op, Ty::BOOL, &[winner, phi]);
    for other in companions.into_iter().chain([index]) {
        let carried = &mut region.carried[other];
        let value = graph.substitute(carried.inputs[0], &known);
        carried.inputs[0] = graph.select(wins, value, carried.phi);
    }
    Some(())
}
