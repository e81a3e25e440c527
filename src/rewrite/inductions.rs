//! Replaces the phis that move by a fixed step with closed forms in their loop's counter.

use crate::analysis::{Algebra, last_iteration};
use crate::ir::{Carried, Elem, Flags, Graph, IntPredicate, Item, Map, NodeId, Op, Range, Region, Ty};

/// Returns the most iterations for which the closed forms are exact, if that is limited.
pub fn close_inductions(graph: &mut Graph, region: &mut Region) -> Option<u64> {
    let (mut closed, mut limits) = (Map::default(), Vec::new());
    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    close_loop(graph, &mut region.carried, &mut region.body, iteration, &mut closed);
    // A cursor that runs on from row to row moves by a fixed step too, once it is known where each row ends.
    for _ in region.clone().inner_loops() {
        region.replace(graph, &std::mem::take(&mut closed));
        if !close_inner_results(graph, region) {
            break;
        }
        close_loop(graph, &mut region.carried, &mut region.body, iteration, &mut closed);
    }
    closed.extend(
        region
            .carried
            .iter()
            .filter_map(|carried| Some((carried.phi, close_periodic(graph, carried, &region.carried, iteration)?))),
    );
    region.carried.retain(|carried| !closed.contains_key(&carried.phi));
    region.carried.retain(|carried| {
        let Some((form, limit)) = close_float(graph, carried, iteration) else { return true };
        closed.insert(carried.phi, form);
        limits.extend(limit);
        false
    });
    region.replace(graph, &closed);
    limits.into_iter().min()
}

fn close_loop(
    graph: &mut Graph,
    carried: &mut Vec<Carried>,
    body: &mut [Item],
    counter: NodeId,
    closed: &mut Map<NodeId, NodeId>,
) {
    carried.retain(|carried| {
        let Some((step, flags)) =
            step_of(graph, carried.phi, carried.inputs[0], counter).or_else(|| step_through_casts(graph, carried))
        else {
            return true;
        };
        let form = graph.make_flagged(Op::Induction, graph.ty(carried.phi), flags, &[carried.start, step, counter]);
        closed.insert(carried.phi, if graph.is_zero(step) { carried.start } else { form });
        false
    });
    for item in body {
        if let Item::Loop(inner) = item {
            close_loop(graph, &mut inner.carried, &mut inner.body, inner.counter, closed);
        }
    }
}

/// Computes from their counts what inner loops leave in their inductions. Returns whether there was any such value.
fn close_inner_results(graph: &mut Graph, region: &mut Region) -> bool {
    let mut closed = Map::default();
    for inner in region.inner_loops().into_iter().filter(|inner| graph.op(inner.repeats) != Op::And).collect::<Vec<_>>()
    {
        let Some(last) = last_iteration(graph, inner).map(|last| last.build(graph)) else { continue };
        for &result in &inner.results {
            let value = graph.arg(result, 0);
            let is_own = |&node: &NodeId| inner.carried.iter().any(|carried| carried.phi == node);
            let is_opaque =
                |node: &NodeId| is_own(node) || matches!(graph.op(*node), Op::Load(_) | Op::Last(_) | Op::Divisor(_));
            if !graph.variant_cone([value]).iter().any(is_opaque) {
                closed.insert(result, graph.substitute(value, &[(inner.counter, last)]));
            }
        }
    }
    region.visit_inner_loops(|inner| inner.results.retain(|result| !closed.contains_key(result)));
    region.replace(graph, &closed);
    !closed.is_empty()
}

/// The sum of what is added to the phi on the way to its next value, and the wrap flags that hold for that sum.
fn step_of(graph: &mut Graph, phi: NodeId, next: NodeId, counter: NodeId) -> Option<(NodeId, Flags)> {
    let ty = graph.ty(phi);
    if ty.is_float() || !(8..=64).contains(&ty.bits()) {
        return None;
    }
    let steady = |graph: &Graph, node| {
        graph.variant_cone([node]).into_iter().all(|part| match graph.op(part) {
            Op::Iteration | Op::Counter(_) => part < counter,
            op => !matches!(op, Op::Phi(_) | Op::Load(_) | Op::Last(_) | Op::Divisor(_)),
        })
    };
    let (mut node, mut flags, mut amounts) = (next, Flags::NO_WRAP, Vec::new());
    if let Some([condition, yes, no]) =
        graph.matching::<3>(next, Op::Select).filter(|&[condition, ..]| graph.is_invariant(condition))
    {
        let ((yes, some), (no, other)) = (step_of(graph, phi, yes, counter)?, step_of(graph, phi, no, counter)?);
        return Some((graph.select(condition, yes, no), some.common(other)));
    }
    while node != phi {
        let op = graph.op(node);
        let [a, b] = graph.matching(node, op)?;
        let (rest, amount) = if op.is_commutative() && !steady(graph, b) { (b, a) } else { (a, b) };
        flags = flags.common(if op == Op::Sub { Flags::NONE } else { graph.flags(node) });
        amounts.push(match op {
            _ if !steady(graph, amount) => return None,
            Op::Add => amount,
            Op::Or if graph.flags(node).has(Flags::NO_WRAP) => amount,
            Op::Sub => graph.negate(amount),
            Op::Offset(scale) => graph.with(Op::Mul, amount, scale as i64),
            _ => return None,
        });
        node = rest;
    }
    let zero = graph.int(Ty::int(ty.bits()), 0);
    let step = amounts.iter().fold(zero, |sum, &amount| graph.add(sum, amount));
    Some((step, if amounts.len() <= 1 { flags } else { Flags::NONE }))
}

/// The same for an integer that is widened on the way.
fn step_through_casts(graph: &mut Graph, carried: &Carried) -> Option<(NodeId, Flags)> {
    let (ty, mut algebra) = (graph.ty(carried.phi), Algebra::default());
    (ty.is_int() && (8..=64).contains(&ty.bits())).then_some(())?;
    let step = algebra.read(graph, carried.inputs[0]).minus(&algebra.read(graph, carried.phi));
    let step = step.atoms().all(|atom| graph.is_invariant(atom)).then(|| step.build(graph))?;
    Some((graph.resize(step, ty.bits(), false), Flags::NONE))
}

/// A value that comes back after two or four iterations, as a sign that flips or variables that trade places do.
fn close_periodic(graph: &mut Graph, carried: &Carried, all: &[Carried], iteration: NodeId) -> Option<NodeId> {
    let (phi, next, start) = (carried.phi, *carried.inputs.first()?, carried.start);
    let undoes_itself = match (graph.op(next), graph.args(next)) {
        (Op::FNeg, &[value]) => value == phi,
        (Op::Xor, &[a, b]) => a == phi && graph.is_invariant(b) || b == phi && graph.is_invariant(a),
        (Op::Sub, &[total, value]) => value == phi && graph.is_invariant(total),
        _ => false,
    };
    let mut values = if undoes_itself {
        vec![start, graph.substitute(next, &[(phi, start)])]
    } else {
        let source = |carried: &&Carried| all.iter().find(|other| other.phi != phi && carried.inputs == [other.phi]);
        let ring: Vec<_> = std::iter::successors(Some(carried), source).take(4).collect();
        (ring[ring.len() - 1].inputs == [phi] && matches!(ring.len(), 2 | 4)).then_some(())?;
        ring.iter().map(|carried| carried.start).collect()
    };
    let count = graph.resize(iteration, graph.bits(phi).clamp(8, 64), false);
    for bit in 0..values.len().ilog2() {
        let flag = graph.with(Op::And, count, 1 << bit);
        let flag = graph.compare_with(IntPredicate::NE, flag, 0);
        values = values.chunks(2).map(|pair| graph.select(flag, pair[1], pair[0])).collect();
    }
    Some(values[0])
}

fn close_float(graph: &mut Graph, carried: &Carried, iteration: NodeId) -> Option<(NodeId, Option<u64>)> {
    let (next, ty) = (carried.inputs[0], graph.ty(carried.phi));
    let step = match (graph.op(next), graph.args(next)) {
        _ if !matches!(ty.elem, Elem::Float | Elem::Double) => return None,
        (Op::FAdd, &[phi, step] | &[step, phi]) if phi == carried.phi && graph.is_invariant(step) => step,
        (Op::FSub, &[phi, step]) if phi == carried.phi && graph.is_invariant(step) => graph.negate(step),
        _ => return None,
    };
    let limit = match graph.flags(next).has(Flags::REASSOCIATE) {
        true => None,
        false => Some(exact_steps(ty, graph.constant(carried.start)?, graph.constant(step)?)?),
    };
    Some((graph.advance(carried.start, step, iteration), limit))
}

/// For how many steps the sums are exact: until they outgrow the mantissa, counted in a unit that divides both numbers.
fn exact_steps(ty: Ty, start: u64, step: u64) -> Option<u64> {
    let single = ty.elem == Elem::Float;
    let [start, step] =
        [start, step].map(|bits| if single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) });
    let unit = (0..16)
        .map(|shift| f64::from(1 << shift))
        .find(|unit| (start * unit).fract() == 0.0 && (step * unit).fract() == 0.0)?;
    let room = 2f64.powi(if single { 24 } else { 53 }) - (start * unit).abs();
    let steps = (room / (step * unit).abs()) as u64;
    (step != 0.0 && start.to_bits() != (-0f64).to_bits() && steps > 1 << 12).then(|| steps - 1)
}

/// A value that is computed from the counter alone, and wanted only after the vector code, needs no lanes: it is
/// computed once more there.
pub fn close_results(graph: &mut Graph, region: &mut Region, may_run_none: bool) {
    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    let before = graph.add_constant(iteration, -1);
    // After the loop, the counter is one past its range.
    graph.redefine_range(before, Range::new(-1, graph.range(iteration).high));
    let (mut closed, working) = (Map::default(), graph.variant_cone(region.work()));
    let handed_on = graph.variant_cone([&region.header[..], &region.deferred].concat());
    region.carried.retain(|carried| {
        if working.contains(&carried.phi) || !graph.follows_counter(carried.inputs[0]) {
            return true;
        }
        let last = graph.substitute(carried.inputs[0], &[(iteration, before)]);
        let may_be_start = may_run_none && handed_on.contains(&carried.phi);
        let has_run = if may_be_start { graph.compare_with(IntPredicate::SGE, before, 0) } else { graph.bool(true) };
        closed.insert(carried.phi, graph.select(has_run, last, carried.start));
        false
    });
    region.replace(graph, &closed);
}
