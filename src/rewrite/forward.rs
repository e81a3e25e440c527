//! Carries in a register what one iteration stores and the next one loads.

use crate::analysis::{Algebra, Aliasing, stored_type};
use crate::ir::{Carried, Graph, Item, Map, NodeId, Op, Region, Ty};
use itertools::Itertools;

/// Sound where the store is always made, and is the only one that can touch what the load reads.
pub fn forward_stores(graph: &mut Graph, region: &mut Region, aliasing: Aliasing) {
    let (iteration, mut algebra) = (graph.make(Op::Iteration, Ty::I64, &[]), Algebra::default());
    let outermost = region.body.iter().filter_map(Item::access).collect_vec();
    let stores = [region.stores(graph), region.deferred.clone()].concat();
    let mut forward = |graph: &mut Graph, load: NodeId| {
        let (ty, address) = (graph.ty(load), graph.arg(load, 0));
        matches!(graph.op(load), Op::Load(_) if graph.mem(load).certain && graph.follows_counter(address))
            .then_some(())?;
        let store = *stores.iter().filter(|&&store| aliasing.conflict(graph, store, load)).exactly_one().ok()?;
        let [read, written] = [load, store].map(|access| algebra.read(graph, graph.arg(access, 0)));
        let (base, step) = read.split(iteration)?;
        let follows = base.atoms().all(|atom| graph.is_invariant(atom)) && read.plus(&step) == written;
        let is_whole = stored_type(graph, store) == ty && step.constant()?.unsigned_abs() >= ty.bytes() as u64;
        (follows && is_whole && outermost.contains(&store) && graph.is_true(graph.arg(store, 1))).then_some(())?;
        let zero = graph.index(0);
        let (first, mem) = (graph.substitute(address, &[(iteration, zero)]), graph.new_mem(graph.mem(load).clone()));
        // A pointer that was in memory may be stale until the checks have run.
        graph.cone([first], |_| true).into_iter().all(|node| graph.op(node).mem().is_none()).then_some(())?;
        let start = graph.make(Op::EntryLoad(mem), ty, &[first]);
        Some(Carried::serial(graph.fresh(Op::Phi, ty), start, graph.arg(store, 2)))
    };
    let mut replacements = Map::default();
    for &load in &outermost {
        if let Some(carried) = forward(graph, load) {
            replacements.insert(load, carried.phi);
            region.carried.push(carried);
        }
    }
    region.replace(graph, &replacements);
}
