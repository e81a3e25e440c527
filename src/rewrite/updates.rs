//! Joins the load and the store of `bins[index] += weight` into one access. Lanes may share a bin, so each lane makes
//! both before the next lane makes either.

use crate::analysis::{Address, Group, stored_type};
use crate::ir::{Graph, Item, Map, Op, Region};

/// Returns whether there was such a pair.
pub fn join_updates(graph: &mut Graph, region: &mut Region) -> bool {
    let mut found = false;
    for place in 0..region.body.len() {
        let Some(store) = region.body[place].access() else { continue };
        let Some([address, predicate, value]) = graph.matching(store, graph.op(store)) else { continue };
        let ty = stored_type(graph, store);
        let mut earlier = region.body[..place].iter().filter_map(Item::access);
        let Some(load) = earlier.rfind(|&load| graph.args(load) == [address, predicate] && graph.ty(load) == ty) else {
            continue;
        };
        if Address::of(graph, store) != Address::Scattered || !graph.is_true(predicate) {
            continue;
        }
        let held = graph.fresh(Op::Held, ty);
        let mut known: Map<_, _> = region.accesses().into_iter().map(|other| (other, other)).collect();
        known.insert(load, held);
        let value = graph.map(value, &Map::default(), &mut known, &mut |_, _| None);
        // With both origins, the dependence analysis keeps all else away from what either touches.
        let mem = graph.new_mem(Group { members: vec![store, load] }.mem(graph));
        let mut joined = region.clone();
        joined.body[place] = Item::Access(graph.make(Op::Store(mem), graph.ty(store), &[address, predicate, value]));
        let mut rest = joined.clone();
        rest.retain_accesses(|access| access != load);
        if !graph.variant_cone(rest.roots()).contains(&load) {
            (*region, found) = (joined, true);
        }
    }
    found
}
