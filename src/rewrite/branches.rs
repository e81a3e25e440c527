//! Joins the stores that two branches make to one place, which then need no mask.

use crate::analysis::{Aliasing, Group, is_store, stored_type};
use crate::ir::{Graph, Item, NodeId, Op, Region};

/// The earlier store moves down to the later. What lies between must not meet it.
pub fn join_stores(graph: &mut Graph, region: &mut Region, aliasing: Aliasing) {
    let mut place = 0;
    while place < region.body.len() {
        match partner(graph, &region.body[..=place], aliasing) {
            Some((earlier, joined)) => {
                region.body[place] = Item::Access(joined);
                region.body.remove(earlier);
                // What it no longer stands in the way of may have a partner now.
                place = earlier;
            }
            None => place += 1,
        }
    }
}

/// The place of the store that the last item complements, and the two as one.
fn partner(graph: &mut Graph, items: &[Item], aliasing: Aliasing) -> Option<(usize, NodeId)> {
    let (last, before) = items.split_last()?;
    let store = last.access().filter(|&store| is_store(graph, store) && graph.varies(graph.arg(store, 1)))?;
    let [address, predicate, value] = graph.matching(store, graph.op(store))?;
    let (otherwise, ty) = (graph.not(predicate), stored_type(graph, store));
    for (place, item) in before.iter().enumerate().rev() {
        let other = item.access()?;
        if is_store(graph, other) && graph.args(other)[..2] == [address, otherwise] && stored_type(graph, other) == ty {
            // The older condition is the one that the code has anyway.
            let mut arms = [(predicate, value), (otherwise, graph.arg(other, 2))];
            arms.sort_unstable();
            let args = [address, graph.bool(true), graph.select(arms[0].0, arms[0].1, arms[1].1)];
            let mem = graph.new_mem(Group { members: vec![store, other] }.mem(graph));
            let is_apart = |between: NodeId| {
                let [own, its] = [other, between].map(|access| graph.mem(access).order);
                let is_kept_away = own.or(its).is_some() && (own != its || graph.arg(between, 0) != address);
                graph.arg(between, 1) == predicate || is_kept_away || !aliasing.conflict(graph, other, between)
            };
            let is_free = before[place + 1..].iter().filter_map(Item::access).all(is_apart);
            return is_free.then(|| (place, graph.make(Op::Store(mem), graph.ty(store), &args)));
        }
    }
    None
}
