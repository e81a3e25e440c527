//! Prices one iteration of the scalar loop, which every plan must beat.

use super::Prepared;
use crate::cost::{self, MISPREDICTION, Table, Usage};
use crate::ir::{Graph, Idiom};
use crate::target::Target;

/// The share of the forks in a body that go the unexpected way.
pub const MISPREDICTED: f32 = 0.08;

pub fn scalar_cycles(graph: &Graph, target: &Target, prepared: &Prepared) -> f32 {
    /// The same for a loop whose job is to select by the data.
    const SELECTING: f32 = 0.2;
    let selects =
        prepared.region.carried.iter().any(|carried| matches!(carried.idiom, Idiom::Tally | Idiom::OrderedSum));
    let lifted = &prepared.lifted;
    let operations: Vec<_> = lifted.operations.iter().map(|&(node, _)| node).collect();
    let table = Table::new(graph, target, &operations);
    let usage_of = |node| table.usage(node).unwrap_or_default();
    let usage = lifted
        .operations
        .iter()
        .fold(Usage::BRANCH * lifted.branches, |sum, &(node, times)| sum + usage_of(node) * times);
    let chain = |carried: &crate::ir::Carried| {
        let nodes = graph.variant_cone(carried.inputs.clone());
        cost::longest_chain(graph, &nodes, Some(carried.phi), |node| usage_of(node).latency)
            .get(&carried.inputs[0])
            .copied()
    };
    let longest = |carried: &[crate::ir::Carried]| carried.iter().filter_map(chain).fold(1.0, f32::max);
    // The core overlaps the end of one short inner loop with the start of the next.
    let inner = |inner: &&crate::ir::Inner| {
        inner.expected_trips * longest(&inner.carried).powf(0.8)
            + if graph.varies(inner.repeats) { 0.5 * MISPREDICTION } else { 0.0 }
    };
    let latency = longest(&lifted.region.carried).max(lifted.region.inner_loops().iter().map(inner).sum());
    // A value in memory comes back through the store buffer.
    let through_memory = if prepared.region.deferred.is_empty() { 0.0 } else { 4.0 };
    // Fetching stops at the branch that closes the loop.
    let fetching = if lifted.region.exits.len() > 1 || !prepared.region.exits.is_empty() { 0.3 } else { 0.0 };
    (usage.cycles(target) + fetching).max(latency).max(through_memory)
        + lifted.forks * if selects { SELECTING } else { MISPREDICTED } * MISPREDICTION
}
