//! Makes a loop flat whose iterations do the same to each of several neighbouring elements: one that was unrolled by
//! hand, or that treats all fields of a structure alike. Each element becomes a lane, so nothing is de-interleaved.
//!
//! The accesses keep the order that the dependence analysis gave them, and a step holds whole iterations.

use super::matching::{Leaves, Matcher, pick};
use crate::analysis::{Address, Algebra, Group, is_store, stored_type};
use crate::ir::{Graph, Idiom, Item, Map, NodeId, Op, Range, Region, Ty};
use itertools::Itertools;

const MOST_FIELDS: usize = 32;

#[derive(Default)]
struct Fields {
    /// The flat load, and the lane in it, that stand for a scalar load.
    loads: Map<NodeId, (NodeId, usize)>,
    /// The value that each [`Idiom::Previous`] phi takes on.
    previous: Map<NodeId, NodeId>,
}

impl Fields {
    /// Whether these are the last field of the iteration before, and then all fields but the last.
    fn are_shifted(&self, bundle: &[NodeId]) -> bool {
        let Some((last, &(load, _))) = self.previous.get(&bundle[0]).zip(self.loads.get(&bundle[1])) else {
            return false;
        };
        bundle[1..].iter().chain([last]).enumerate().all(|(lane, field)| self.loads.get(field) == Some(&(load, lane)))
    }
}

impl Leaves for Fields {
    fn place(&self, graph: &Graph, node: NodeId) -> Option<(NodeId, i64)> {
        let before = self.previous.get(&node).and_then(|last| Some((self.loads.get(last)?.0, -1)));
        let (load, lane) = self.loads.get(&node).map(|&(load, lane)| (load, lane as i64)).or(before)?;
        Some((load, lane * graph.ty(node).bytes()))
    }

    fn leaf(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        if bundle.iter().all(|&node| graph.is_invariant(node)) {
            return Some(graph.make(Op::PerLane, graph.ty(bundle[0]), bundle));
        }
        // In the flat loop, the phi is the element before.
        if self.are_shifted(bundle) {
            return Some(bundle[0]);
        }
        match bundle.iter().map(|node| self.loads.get(node).copied()).collect::<Option<Vec<_>>>() {
            Some(picks) => Some(pick(graph, &picks)),
            None => counting(graph, bundle),
        }
    }

    fn mismatch(&mut self, _: &mut Graph, _: &[NodeId]) -> Option<NodeId> {
        None
    }
}

/// `i, i + 1, i + 2` in a loop that steps by three is an induction that steps by one.
fn counting(graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
    let (ty, iteration, mut algebra) =
        (graph.ty(bundle[0]), graph.make(Op::Iteration, Ty::I64, &[]), Algebra::default());
    let values: Vec<_> = bundle
        .iter()
        .filter(|_| ty.is_int() && (8..=64).contains(&ty.bits()))
        .map(|&node| algebra.read(graph, node))
        .collect();
    let (start, step) =
        values.first()?.split(iteration).filter(|(start, _)| start.atoms().all(|atom| graph.is_invariant(atom)))?;
    let each = values.iter().tuple_windows().map(|(a, b)| b.minus(a).constant()).all_equal_value().ok()??;
    (step.constant()? == each.checked_mul(bundle.len() as i64)?).then_some(())?;
    let start = start.build(graph);
    let args = [graph.resize(start, ty.bits(), false), graph.int(ty, each), iteration];
    let flat = graph.make(Op::Induction, ty, &args);
    // The loop may have had this node already, with a range that the flat counter outruns.
    let lanes = graph.make(Op::PerLane, ty, bundle);
    graph.redefine_range(flat, graph.range(lanes));
    Some(flat)
}

/// The flat region, and the number of lanes that an iteration takes.
pub fn reroll(graph: &mut Graph, region: &Region) -> Option<(Region, u32)> {
    let accesses: Vec<_> = region.body.iter().map(Item::access).collect::<Option<_>>()?;
    let groups = Group::runs(graph, accesses);
    let count = groups
        .iter()
        .map(|group| group.members.len())
        .all_equal_value()
        .ok()
        .filter(|count| (2..=MOST_FIELDS).contains(count))?;
    if !region.exits.is_empty() {
        return None;
    }
    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    let flat_range = graph.range(iteration).plus(Range::new(0, 1)).times(Range::new(0, count as u64));
    graph.redefine_range(iteration, flat_range);
    let previous = region.carried.iter().filter(|carried| carried.idiom == Idiom::Previous);
    let fields =
        Fields { previous: previous.map(|carried| (carried.phi, carried.inputs[0])).collect(), ..Fields::default() };
    let (mut matcher, mut flat) = (Matcher::new(fields), Region { body: Vec::new(), ..region.clone() });
    for group in groups {
        let (first, ty) = (group.members[0], stored_type(graph, group.members[0]));
        let Address::Strided { base, stride, .. } = Address::of(graph, first) else { return None };
        let alike = group.members.iter().all(|&member| stored_type(graph, member) == ty);
        if !alike || stride.abs() != count as i64 * ty.bytes() || !graph.is_invariant(graph.arg(first, 1)) {
            return None;
        }
        let fields: Vec<_> =
            group.fields(graph).into_iter().sorted_by_key(|(_, bytes)| bytes.start * stride.signum()).collect();
        graph.source = graph.source_of(first);
        let line = [graph.offset_by(base, fields[0].1.start), graph.index(stride / count as i64), iteration];
        let (address, predicate, mem) =
            (graph.make(Op::Induction, Ty::PTR, &line), graph.arg(first, 1), graph.new_mem(group.mem(graph)));
        let access = if is_store(graph, first) {
            let values: Vec<_> = fields.iter().map(|&(store, _)| graph.arg(store, 2)).collect();
            let value = matcher.pack(graph, &values)?;
            graph.make(Op::Store(mem), Ty::VOID, &[address, predicate, value])
        } else {
            let load = graph.make(Op::Load(mem), ty, &[address, predicate]);
            matcher.leaves.loads.extend(fields.iter().enumerate().map(|(lane, &(scalar, _))| (scalar, (load, lane))));
            load
        };
        flat.body.push(Item::Access(access));
    }
    for carried in &mut flat.carried {
        if carried.idiom == Idiom::Previous {
            carried.inputs =
                vec![matcher.leaves.loads.get(&carried.inputs[0]).filter(|&&(_, lane)| lane == count - 1)?.0];
            continue;
        }
        let mut terms: Vec<_> =
            carried.inputs.iter().map(|&term| graph.matching(term, Op::Term([false; 2]))).collect::<Option<_>>()?;
        match carried.idiom {
            Idiom::OrderedSum if terms.len() == count => {}
            Idiom::Reduction(op, _) => {
                let parts = |[predicate, value]: [NodeId; 2]| {
                    let parts = if terms.len() < count && graph.ty(value).is_int() {
                        graph.flatten(value, op)
                    } else {
                        vec![value]
                    };
                    parts.into_iter().map(move |part| [predicate, part])
                };
                terms = terms.iter().copied().flat_map(parts).collect();
                terms.sort_by_key(|&[_, value]| {
                    graph.variant_cone([value]).into_iter().find_map(|node| matcher.leaves.loads.get(&node).copied())
                });
            }
            _ => return None,
        }
        let mut pack = |terms: &[[NodeId; 2]]| {
            let [predicate, value] =
                [0, 1].map(|index| matcher.pack(graph, &terms.iter().map(|term| term[index]).collect::<Vec<_>>()));
            Some(graph.make(Op::Term([false; 2]), graph.ty(carried.phi), &[predicate?, value?]))
        };
        carried.inputs =
            terms.chunks(count).map(|terms| (terms.len() == count).then(|| pack(terms))?).collect::<Option<_>>()?;
    }
    Some((flat, count as u32))
}
