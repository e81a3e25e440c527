//! Takes a short loop whose indices come from a constant table, as in a zigzag scan, as one step with permutes.
//!
//! Each access that visits neighbouring elements in some order becomes a contiguous one. The lanes take the order that
//! most accesses have, and the others are permuted. An access whose lanes are out of order is marked, which keeps all
//! but its like away from its bytes; so no two iterations meet there, and their order is free.

use crate::analysis::{Address, Algebra, Aliasing, Poly, base_and_offset, is_store, root_of, stored_type};
use crate::ir::{Graph, Idiom, Item, Map, Mem, NodeId, Op, Region, Ty};
use crate::llvm::Function;
use itertools::Itertools;

const MOST_TRIPS: u64 = 64;

/// The lowest address of an access, and the element that each iteration takes from there on.
struct Visit {
    start: NodeId,
    order: Vec<usize>,
}

/// `node` in one iteration, with the entries of constant tables in place of their loads.
fn evaluate(graph: &mut Graph, function: Function, node: NodeId, number: i64) -> NodeId {
    let iteration = [(graph.make(Op::Iteration, Ty::I64, &[]), graph.index(number))];
    let node = graph.substitute(node, &iteration);
    graph.map(node, &Map::default(), &mut Map::default(), &mut |graph, load| {
        let (Op::Load(_), ty) = (graph.op(load), graph.ty(load)) else { return None };
        let (table, offset) = base_and_offset(graph, graph.arg(load, 0));
        let bits = function.constant_at(graph.at_hand(table)?, ty, offset)?;
        Some(graph.make(Op::Const(bits), ty, &[]))
    })
}

fn visit_of(graph: &mut Graph, function: Function, access: NodeId, trips: u64) -> Option<Visit> {
    let (size, mut algebra) = (stored_type(graph, access).bytes(), Algebra::default());
    let place = |number| {
        let address = evaluate(graph, function, graph.arg(access, 0), number);
        graph.is_invariant(address).then(|| (root_of(graph, address), algebra.read(graph, address)))
    };
    let places: Vec<_> = (0..trips as i64).map(place).collect::<Option<_>>()?;
    let (root, lowest) = places.iter().min_by_key(|(_, place)| place.constant_term())?;
    let element = |(_, place): &(NodeId, Poly)| {
        let bytes = place.minus(lowest).constant().filter(|bytes| bytes % size == 0)?;
        usize::try_from(bytes / size).ok().filter(|&element| element < places.len())
    };
    let order: Vec<_> = places.iter().map(element).collect::<Option<_>>()?;
    order.iter().all_unique().then(|| Visit { start: lowest.build_address(graph, *root), order })
}

fn inverse(order: &[usize]) -> Vec<usize> {
    (0..order.len()).sorted_by_key(|&index| order[index]).collect()
}

fn permute(graph: &mut Graph, value: NodeId, picks: &[usize]) -> NodeId {
    if picks.is_sorted() || !graph.varies(value) {
        return value;
    }
    // Lanes past the count keep what they have.
    let lanes = picks.iter().copied().chain(picks.len()..picks.len().next_power_of_two());
    let list = graph.intern(lanes.map(|lane| Some(lane as u64)));
    graph.make(Op::Pick(list), graph.ty(value), &[value])
}

/// Returns the number of lanes that the one step must have.
pub fn permute_indexed(graph: &mut Graph, region: &mut Region, aliasing: Aliasing, trips: u64) -> Option<u32> {
    let function = aliasing.analyses.function;
    let accesses: Vec<_> = region.body.iter().map(Item::access).collect::<Option<_>>()?;
    let commutes = region.carried.iter().all(|carried| matches!(carried.idiom, Idiom::Reduction(..)));
    let scatters = accesses.iter().any(|&access| Address::of(graph, access) == Address::Scattered);
    (commutes && scatters && (4..=MOST_TRIPS).contains(&trips)).then_some(())?;
    let visits: Vec<_> =
        accesses.iter().map(|&access| visit_of(graph, function, access, trips)).collect::<Option<_>>()?;
    let votes = |visit: &&Visit| visits.iter().filter(|other| other.order == visit.order).count();
    let iterations = inverse(&visits.iter().max_by_key(votes)?.order);

    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    let lanes = iterations.len().next_power_of_two();
    let numbers = iterations.iter().cycle().take(lanes).map(|&number| graph.index(number as i64)).collect_vec();
    let mut known = vec![(iteration, graph.make(Op::PerLane, Ty::I64, &numbers))];
    region.body.clear();
    for (&access, visit) in accesses.iter().zip(&visits) {
        // The element of each lane, and the lane of each element.
        let elements = iterations.iter().map(|&number| visit.order[number]).collect_vec();
        let (by_element, ty) = (inverse(&elements), stored_type(graph, access));
        graph.source = graph.source_of(access);
        let line = [visit.start, graph.index(ty.bytes()), iteration];
        let mut args = vec![graph.make(Op::Induction, Ty::PTR, &line)];
        for arg in graph.owned_args(access).into_iter().skip(1) {
            let by_lane = graph.substitute(arg, &known);
            args.push(permute(graph, by_lane, &by_element));
        }
        let is_in_order = elements.is_sorted() && iterations.is_sorted();
        let order = (!is_in_order).then(|| graph.intern(visit.order.iter().map(|&element| Some(element as u64))));
        let mem = graph.new_mem(Mem { order, ..graph.mem(access).clone() });
        let made =
            graph.make(if is_store(graph, access) { Op::Store(mem) } else { Op::Load(mem) }, graph.ty(access), &args);
        region.body.push(Item::Access(made));
        if !is_store(graph, access) {
            known.push((access, permute(graph, made, &elements)));
        }
    }
    for term in region.carried.iter_mut().flat_map(|carried| &mut carried.inputs) {
        *term = graph.substitute(*term, &known);
    }
    // Marked accesses no longer stand between two stores.
    super::join_stores(graph, region, aliasing);
    Some(lanes as u32)
}
