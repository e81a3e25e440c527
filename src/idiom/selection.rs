//! Values that an iteration either keeps or replaces: the last match, and minima and maxima with what goes with them.

use super::Dependents;
use super::candidates::comparison;
use crate::ir::{Carried, Flags, FloatPredicate, Graph, Idiom, IntPredicate, Map, NodeId, Op, Region, Ty};
use itertools::Itertools;

/// Positions are kept in signed 32-bit lanes, with room for a mark that means "never".
pub const MOST_POSITIONS: u64 = 1 << 29;

/// If all `conditions` hold, the phi becomes `value`.
pub struct Update {
    pub conditions: Vec<NodeId>,
    pub value: NodeId,
}

impl Update {
    pub fn of(graph: &mut Graph, phi: NodeId, next: NodeId) -> Option<Update> {
        let [condition, yes, no] = graph.matching(next, Op::Select)?;
        let (condition, value) =
            if no == phi { (condition, yes) } else { (yes == phi).then(|| (graph.not(condition), no))? };
        let mut update = Update::of(graph, phi, value).unwrap_or(Update { conditions: Vec::new(), value });
        update.conditions.splice(..0, graph.flatten(condition, Op::And));
        Some(update)
    }

    pub fn condition(&self, graph: &mut Graph) -> NodeId {
        graph.all_of(self.conditions.clone())
    }
}

/// `value` in the iteration `position`, or `start` if that is negative.
fn value_at(graph: &mut Graph, value: NodeId, position: NodeId, start: NodeId) -> NodeId {
    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    let (found, value) =
        (graph.compare_with(IntPredicate::SGE, position, 0), graph.substitute(value, &[(iteration, position)]));
    graph.select(found, value, start)
}

fn term(graph: &mut Graph, predicate: NodeId, value: NodeId) -> NodeId {
    graph.make(Op::Term([false; 2]), graph.ty(value), &[predicate, value])
}

/// The last value for which a condition held. If the counter alone gives it, only its position is kept.
pub fn latest(graph: &mut Graph, region: &mut Region, index: usize, dependents: &Dependents) -> Option<()> {
    let Carried { phi, start, .. } = region.carried[index];
    let update = Update::of(graph, phi, region.carried[index].inputs[0])?;
    if update.conditions.iter().chain([&update.value]).any(|&node| dependents.contains(graph, node)) {
        return None;
    }
    let condition = update.condition(graph);
    if !graph.follows_counter(update.value) {
        region.carried[index] = Carried { phi, start, idiom: Idiom::Latest, inputs: vec![condition, update.value] };
        return Some(());
    }
    let (iteration, always) = (graph.make(Op::Iteration, Ty::I64, &[]), graph.bool(true));
    let (op, input) = match graph.is_invariant(update.value) {
        true => (Op::Or, term(graph, always, condition)),
        false => {
            let number = graph.add_constant(iteration, 1);
            (Op::UMax, term(graph, condition, number))
        }
    };
    let (kept, none) = (graph.fresh(Op::Phi, graph.ty(input)), graph.int_like(input, 0));
    let position = graph.resize(kept, 64, false);
    let position = graph.add_constant(position, -1);
    let closed = value_at(graph, update.value, position, start);
    region.carried[index] =
        Carried { phi: kept, start: none, idiom: Idiom::Reduction(op, Flags::NONE), inputs: vec![input] };
    region.replace(graph, &Map::from_iter([(phi, closed)]));
    Some(())
}

/// The comparison of `value` with `phi` that `condition` is, and the other conditions.
fn split_comparison(
    graph: &Graph,
    conditions: &[NodeId],
    phi: NodeId,
    dependents: &Dependents,
) -> Option<(Op, NodeId, Vec<NodeId>)> {
    let (own, others): (Vec<_>, Vec<_>) =
        conditions.iter().partition(|&&condition| dependents.contains(graph, condition));
    let condition = own.into_iter().unique().exactly_one().ok()?;
    let (op, value) = comparison(graph, condition, phi)?;
    (!dependents.contains(graph, value)).then_some((op, value, others))
}

/// A minimum or maximum that is found by comparison, with the values that change when it does. Returns whether its
/// position is kept.
pub fn extreme(
    graph: &mut Graph,
    region: &mut Region,
    index: usize,
    dependents: &Dependents,
    may_redo: bool,
) -> Option<bool> {
    let Carried { phi, start, .. } = region.carried[index];
    let (ty, next) = (graph.ty(phi), region.carried[index].inputs[0]);
    let follows = |&other: &usize| {
        other != index && region.carried[other].inputs.iter().any(|&input| dependents.contains(graph, input))
    };
    let companions: Vec<_> = (0..region.carried.len()).filter(follows).collect();
    if dependents.escape(graph, region, &[&companions[..], &[index]].concat())
        || !(8..=64).contains(&ty.bits())
        || ty == Ty::PTR
    {
        return None;
    }
    let mut updates = Vec::new();
    for &other in &companions {
        let carried = region.carried[other].clone();
        let update = Update::of(graph, carried.phi, carried.inputs[0]).filter(|_| carried.idiom == Idiom::Serial)?;
        let own = Dependents::of(graph, region, carried.phi);
        (!own.escape(graph, region, &[other])
            && !own.contains(graph, update.value)
            && !dependents.contains(graph, update.value))
        .then_some(())?;
        updates.push(update);
    }
    let own = Update::of(graph, phi, next);
    let (op, value, guards) = split_comparison(graph, &updates.first().or(own.as_ref())?.conditions, phi, dependents)?;
    let (kind, _) = op.extreme()?;
    let same = |update: &Update| {
        split_comparison(graph, &update.conditions, phi, dependents) == Some((op, value, guards.clone()))
    };
    // An integer's own update may be a plain minimum, whichever way its companions break ties.
    let is_plain = |node| {
        [[phi, value], [value, phi]].iter().any(|&operands| graph.matching(node, kind) == Some(operands)) && ty.is_int()
    };
    let agrees = own.as_ref().map_or(is_plain(next) && guards.is_empty(), |own| {
        own.value == value && same(own) || is_plain(own.value) && own.conditions == guards
    });
    (agrees && updates.iter().all(same)).then_some(())?;

    let (guard, flags) = (
        graph.all_of(guards),
        graph.flags(own.as_ref().map_or(next, |own| own.conditions[own.conditions.len() - 1])).with(graph.flags(next)),
    );
    if companions.is_empty() && (may_redo || ty.is_int() || flags.has(Flags::NO_NANS.with(Flags::NO_SIGNED_ZEROS))) {
        region.carried[index] =
            Carried { phi, start, idiom: Idiom::Reduction(kind, Flags::NONE), inputs: vec![term(graph, guard, value)] };
        if ty.is_float() && !flags.has(Flags::NO_NANS.with(Flags::NO_SIGNED_ZEROS)) {
            region.redo.push(order_may_matter(graph, phi, start, op));
        }
        return Some(false);
    }
    // A comparison that a NaN passes is the usual one, unless there was a NaN.
    use FloatPredicate::*;
    let usual = [(ULT, OLT), (ULE, OLE), (UGT, OGT), (UGE, OGE)].into_iter().find(|&(own, _)| op == Op::FCmp(own));
    let op = usual.map_or(op, |(_, usual)| Op::FCmp(usual));
    if usual.is_some() && !flags.has(Flags::NO_NANS) {
        let (any, inputs) = (may_redo.then(|| graph.fresh(Op::Phi, ty))?, vec![term(graph, guard, value)]);
        region.carried.push(Carried { phi: any, start, idiom: Idiom::Reduction(kind, Flags::NONE), inputs });
        region.redo.push(graph.make(Op::FCmp(UNO), Ty::BOOL, &[any, any]));
    }
    let (position, never) = (graph.fresh(Op::Phi, Ty::I64), graph.index(-1));
    let mut family = vec![
        Carried { phi, start, idiom: Idiom::Extreme(op), inputs: vec![guard, value] },
        Carried { phi: position, start: never, idiom: Idiom::Position, inputs: Vec::new() },
    ];
    let mut closed = Map::default();
    for (&other, update) in companions.iter().zip(updates) {
        let Carried { phi, start, .. } = region.carried[other];
        match graph.follows_counter(update.value) {
            true => drop(closed.insert(phi, value_at(graph, update.value, position, start))),
            false => family.push(Carried { phi, start, idiom: Idiom::Companion, inputs: vec![update.value] }),
        }
    }
    let mut numbers = 0..;
    region.carried.retain(|_| numbers.next().is_some_and(|number| number != index && !companions.contains(&number)));
    region.carried.extend(family);
    region.replace(graph, &closed);
    Some(true)
}

/// `minimum` and `maximum` keep any NaN, and put negative zero below positive. So the order of the values cannot have
/// mattered unless the result is a NaN, or the zero that hides the other one.
fn order_may_matter(graph: &mut Graph, result: NodeId, start: NodeId, comparison: Op) -> NodeId {
    let (kind, strict) = comparison.extreme().expect("checked");
    let hiding = i64::from(kind == Op::Minimum) << (graph.bits(result) - 1);
    let [hides, was] = [result, start].map(|value| {
        let bits = graph.as_int(value);
        graph.compare_with(IntPredicate::EQ, bits, hiding)
    });
    // A zero that was there at the start is not replaced by an equal one.
    let replaced = if strict { graph.not(was) } else { graph.bool(true) };
    let conditions =
        [graph.make(Op::FCmp(FloatPredicate::UNO), Ty::BOOL, &[result, result]), graph.and(hides, replaced)];
    graph.any_of(conditions)
}
