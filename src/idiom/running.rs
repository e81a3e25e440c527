//! Values that every iteration both updates and uses: conditional counters, scans and affine recurrences.

use super::Dependents;
use super::reduction::Chain;
use crate::analysis::{Algebra, Poly};
use crate::ir::{Carried, Flags, Graph, Idiom, Map, NodeId, Op, Range, Region, Ty};

/// A counter that moves by a fixed step under a condition is that step times a tally.
pub fn tally(graph: &mut Graph, region: &mut Region, index: usize, dependents: &Dependents) -> Option<()> {
    let Carried { phi, start, .. } = region.carried[index];
    let (ty, next, mut chain) = (graph.ty(phi), region.carried[index].inputs[0], Chain::new(phi, dependents));
    let [term] = chain.terms(graph, next).filter(|_| chain.op == Some(Op::Add) && (8..=64).contains(&ty.bits()))?[..]
    else {
        return None;
    };
    let (amount, scale) = graph.with_constant(term.value, Op::Mul).unwrap_or((term.value, 1));
    let (flag, step) = match (graph.op(amount), graph.args(amount)) {
        (Op::Const(step), _) => (graph.bool(true), step as i64),
        (op @ (Op::ZExt | Op::SExt), &[flag]) if graph.ty(flag).is_bool() => {
            (flag, if op == Op::ZExt { 1 } else { -1 })
        }
        (Op::Select, &[flag, step, none]) if graph.is_zero(none) => (flag, graph.constant(step)? as i64),
        (Op::Select, &[flag, none, step]) if graph.is_zero(none) => (graph.not(flag), graph.constant(step)? as i64),
        _ => return None,
    };
    let (predicate, step) =
        (graph.and(term.predicate, flag), graph.int(Ty::int(ty.bits()), step.wrapping_mul(scale as i64)));
    let (tally, none, iteration) =
        (graph.fresh(Op::Tally, Ty::I64), graph.index(0), graph.make(Op::Iteration, Ty::I64, &[]));
    graph.refine(tally, Range::new(0, graph.range(iteration).high + 1));
    let closed = graph.make_flagged(Op::Induction, ty, chain.flags.common(Flags::NO_WRAP), &[start, step, tally]);
    region.carried[index] = Carried { phi: tally, start: none, idiom: Idiom::Tally, inputs: vec![predicate] };
    region.replace(graph, &Map::from_iter([(phi, closed)]));
    Some(())
}

/// Integers only: a floating-point scan must keep its order.
pub fn scan(graph: &mut Graph, region: &mut Region, index: usize, dependents: &Dependents) -> Option<()> {
    let Carried { phi, start, .. } = region.carried[index];
    let (ty, next, mut chain) = (graph.ty(phi), region.carried[index].inputs[0], Chain::new(phi, dependents));
    let terms =
        chain.terms(graph, next).filter(|terms| ty.is_int() && (8..=64).contains(&ty.bits()) && !terms.is_empty())?;
    let op = chain.op?;
    let identity = graph.identity(op, ty, Flags::NONE);
    let values: Vec<_> = terms.iter().map(|term| graph.select(term.predicate, term.value, identity)).collect();
    region.carried[index] =
        Carried { phi, start, idiom: Idiom::Scan(op), inputs: vec![graph.fold_tree(op, Flags::NONE, &values)] };
    let running = graph.make(Op::Running, ty, &[phi]);
    region.replace(graph, &Map::from_iter([(next, running)]));
    Some(())
}

/// `(addend, factor)` of an integer whose next value is `phi * factor + addend`.
fn linear(graph: &mut Graph, carried: &Carried) -> Option<(Poly, Poly)> {
    let (ty, mut algebra) = (graph.ty(carried.phi), Algebra::default());
    (ty.is_int() && (8..=64).contains(&ty.bits())).then_some(())?;
    let (atom, _) = algebra.read(graph, carried.phi).single()?;
    algebra.read(graph, carried.inputs[0]).split(atom)
}

/// As in a linear congruential generator. Each lane jumps ahead by its own number of steps.
pub fn affine(graph: &mut Graph, region: &mut Region, index: usize) -> Option<()> {
    let Carried { phi, start, .. } = region.carried[index];
    let (addend, factor) = linear(graph, &region.carried[index])?;
    let steady = addend.atoms().chain(factor.atoms()).all(|atom: NodeId| graph.is_invariant(atom));
    let inputs = [factor, addend].map(|part| {
        let wide = part.build(graph);
        graph.resize(wide, graph.bits(phi), false)
    });
    steady.then(|| region.carried[index] = Carried { phi, start, idiom: Idiom::Affine, inputs: inputs.to_vec() })
}

/// `hash * 31 + a[i]`, for a phi that nothing but its own update uses.
pub fn polynomial(graph: &mut Graph, region: &mut Region, index: usize, dependents: &Dependents) -> Option<()> {
    let (Carried { phi, start, .. }, next) = (region.carried[index].clone(), region.carried[index].inputs[0]);
    let (addend, factor) = linear(graph, &region.carried[index])?;
    let is_free = addend.atoms().all(|atom| !dependents.contains(graph, atom));
    let factor = factor.constant().filter(|factor| factor & 1 == 1 && is_free)?;
    let others = graph.variant_cone([next]).into_iter().filter(|&node| !dependents.contains(graph, node));
    let mut known: Vec<_> = others.map(|node| (node, node)).collect();
    known.push((phi, graph.int_like(phi, 0)));
    let inputs = vec![graph.substitute(next, &known)];
    region.carried[index] = Carried { phi, start, idiom: Idiom::Polynomial(factor as u64), inputs };
    Some(())
}
