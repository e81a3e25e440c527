//! Unrolls the inner loops in which each lane walks along a row of its own. A lane then loads a whole register of its
//! row, and the registers are transposed, where it would else gather element by element.

use super::canonicalize_addresses;
use crate::analysis::{Algebra, Bounds, is_store};
use crate::ir::{Carried, Graph, Inner, IntPredicate, Item, Map, NodeId, Op, Region, Ty};
use crate::target::REGISTER_BITS;
use itertools::Itertools;

const MOST_COPIES: u32 = 8;

/// `None` if there is no such loop directly in the body.
pub fn unroll_along_rows(graph: &mut Graph, region: &Region, bounds: &Bounds) -> Option<Region> {
    let (place, inner, copies) = region.body.iter().enumerate().find_map(|(place, item)| match item {
        Item::Loop(inner) => Some((place, inner, copies_for(graph, inner)?)),
        Item::Access(_) => None,
    })?;
    let last = bounds.last.get(&inner.counter).filter(|last| last.atoms().all(|atom| graph.is_invariant(atom)))?;
    let trips = last.shifted(1).build(graph);
    let (zero, whole) = (graph.index(0), graph.with(Op::And, trips, -i64::from(copies)));
    let starts = inner.carried.iter().map(|carried| carried.start).collect_vec();
    let (main, values) = copy(graph, region, inner, zero..whole, copies, &starts);
    let (nexts, results) = values.split_at(starts.len());
    let starts = nexts.iter().zip(starts).map(|(&next, start)| graph.select(main.entered, next, start)).collect_vec();
    let (rest, values) = copy(graph, region, inner, whole..trips, 1, &starts);
    let results = results.iter().zip(&values[starts.len()..]).map(|(&a, &b)| graph.select(rest.entered, b, a));
    let results = inner.results.iter().copied().zip(results).collect();
    let mut unrolled = region.clone();
    unrolled.body.splice(place..=place, [main, rest].map(Item::Loop));
    unrolled.replace(graph, &results);
    canonicalize_addresses(graph, &mut unrolled, &mut Algebra::default());
    Some(unrolled)
}

/// How many iterations fill a register, if the loop only loads, runs by its count alone, and walks along rows.
fn copies_for(graph: &mut Graph, inner: &Inner) -> Option<u32> {
    let loads: Vec<_> = inner.body.iter().map(Item::access).collect::<Option<_>>()?;
    let is_plain = loads.iter().all(|&load| !is_store(graph, load) && graph.is_true(graph.arg(load, 1)));
    let is_counted = inner.is_finite && !graph.varies(inner.repeats) && graph.op(inner.repeats) != Op::And;
    let (iteration, mut algebra) = (graph.make(Op::Iteration, Ty::I64, &[]), Algebra::default());
    let along_row = |load: NodeId| {
        let (address, ty) = (algebra.read(graph, graph.arg(load, 0)), graph.ty(load));
        let [(_, along), (_, across)] = [address.split(inner.counter)?, address.split(iteration)?];
        let is_row = along == ty.bytes().into() && across.constant().is_none_or(|bytes| bytes.abs() >= 32);
        is_row.then(|| (REGISTER_BITS / ty.bits()).min(MOST_COPIES))
    };
    loads.into_iter().filter(|_| is_plain && is_counted).filter_map(along_row).max().filter(|&copies| copies > 1)
}

/// A loop over some of the iterations, `copies` at a time. Also returns its carried values, and then its results.
fn copy(
    graph: &mut Graph,
    region: &Region,
    inner: &Inner,
    span: std::ops::Range<NodeId>,
    copies: u32,
    starts: &[NodeId],
) -> (Inner, Vec<NodeId>) {
    let counter = graph.fresh(Op::Counter, Ty::I64);
    let Op::Counter(number) = graph.op(counter) else { unreachable!("made above") };
    graph.refine(counter, graph.range(inner.counter));
    let done = graph.with(Op::Mul, counter, copies.into());
    let first = graph.add(span.start, done);
    let loads = inner.body.iter().filter_map(Item::access).collect_vec();
    let nexts = inner.carried.iter().map(|carried| carried.inputs[0]);
    let outputs = nexts.chain(inner.results.iter().map(|&result| graph.arg(result, 0))).collect_vec();
    // What comes from outside the loop stays the node that it is.
    let own = [inner.counter].into_iter().chain(inner.carried.iter().map(|carried| carried.phi)).chain(loads.clone());
    let inside = graph.dependents(region.roots(), &own.collect_vec());
    let outside = graph.variant_cone(region.roots()).into_iter().filter(|node| !inside.contains(node));
    let outside: Map<_, _> = outside.map(|node| (node, node)).collect();

    let phis = starts.iter().map(|&start| graph.fresh(Op::Phi, graph.ty(start))).collect_vec();
    let (mut values, mut body) = (phis.clone(), Vec::new());
    for index in 0..copies {
        let mut known = outside.clone().into_iter().collect_vec();
        known.push((inner.counter, graph.add_constant(first, index.into())));
        known.extend(inner.carried.iter().map(|carried| carried.phi).zip(values));
        // Each copy of a load is a node of its own, even at a fixed address.
        for &load in &loads {
            let (address, mem) = (graph.substitute(graph.arg(load, 0), &known), graph.new_mem(graph.mem(load).clone()));
            graph.source = graph.source_of(load);
            let copy = graph.make(Op::Load(mem), graph.ty(load), &[address, graph.arg(load, 1)]);
            known.push((load, copy));
            body.push(Item::Access(copy));
        }
        values = outputs.iter().map(|&output| graph.substitute(output, &known)).collect();
    }
    let (next, any) = (graph.add_constant(first, copies.into()), graph.compare(IntPredicate::NE, span.start, span.end));
    let repeats = graph.compare(IntPredicate::NE, next, span.end);
    let results = values.iter().map(|&value| graph.make(Op::Last(number), graph.ty(value), &[value, repeats]));
    let results = results.collect_vec();
    let carried = itertools::izip!(phis, starts, values).map(|(phi, &start, next)| Carried::serial(phi, start, next));
    let left = if copies > 1 { inner.expected_trips / copies as f32 } else { 1.0 };
    let copy = Inner {
        counter,
        entered: graph.and(inner.entered, any),
        carried: carried.collect(),
        body,
        repeats,
        results: results.iter().copied().unique().collect(),
        expected_trips: left,
        is_finite: true,
    };
    (copy, results)
}
