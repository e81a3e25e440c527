//! Drops the conditions of loads that stay inside an object which is known to be readable.

use crate::analysis::{Address, is_store};
use crate::ir::{Graph, NodeId, Op, Region};
use crate::llvm::Function;

/// The loop runs `trips` iterations at most. What a lane reads where its condition fails is never used.
pub fn unguard_readable_loads(graph: &mut Graph, region: &mut Region, function: Function, trips: NodeId) {
    let last = graph.range_as(trips, false).high - 1;
    // A whole load would wait for a masked store to the same place.
    let accesses = region.accesses();
    let follows_store = |&(place, &load): &(usize, &NodeId)| {
        accesses[..place].iter().any(|&other| is_store(graph, other) && graph.arg(other, 0) == graph.arg(load, 0))
    };
    let waiting: Vec<_> = accesses.iter().enumerate().filter(follows_store).map(|(_, &load)| graph.op(load)).collect();
    region.rewrite(graph, |graph, load| {
        let Op::Load(_) = graph.op(load) else { return None };
        let Address::Strided { base, offset, stride } = Address::of(graph, load) else { return None };
        let size = i128::from(function.readable_bytes(graph.at_hand(base)?));
        let ends = [offset.into(), i128::from(offset) + i128::from(stride) * last];
        let is_inside = ends.iter().all(|&at| at >= 0 && at + i128::from(graph.ty(load).bytes()) <= size);
        let args = [graph.arg(load, 0), graph.bool(true)];
        (is_inside && !waiting.contains(&graph.op(load))).then(|| graph.remake(load, &args))
    });
}
