//! Explains each value that a loop carries as an [`Idiom`], or refuses the loop.

mod reduction;
mod reload;
mod running;
mod selection;

use crate::ir::{Carried, Graph, Idiom, Map, NodeId, Op, Region};
use crate::refusal::Refusal;

/// Tells the nodes that are computed from one phi.
pub struct Dependents(Map<NodeId, bool>);

impl Dependents {
    fn of(graph: &Graph, region: &Region, phi: NodeId) -> Dependents {
        let mut known = Dependents(Map::from_iter([(phi, true)]));
        for node in graph.variant_cone(region.work()) {
            known.0.insert(node, known.contains(graph, node));
        }
        known
    }

    fn contains(&self, graph: &Graph, node: NodeId) -> bool {
        let by_operands = || !graph.is_invariant(node) && graph.args(node).iter().any(|&arg| self.contains(graph, arg));
        self.0.get(&node).copied().unwrap_or_else(by_operands)
    }

    /// Whether anything uses the phi but the updates of the carried values in `own`.
    fn escape(&self, graph: &Graph, region: &Region, own: &[usize]) -> bool {
        let mut rest = region.clone();
        own.iter().for_each(|&index| rest.carried[index].inputs.clear());
        rest.work().into_iter().any(|root| self.contains(graph, root))
    }
}

/// With `may_redo`, the scalar loop may be run from its start after the vector code. Returns the most iterations that
/// the idioms can take, if that is limited.
pub fn recognise(graph: &mut Graph, region: &mut Region, may_redo: bool) -> Result<Option<u64>, Refusal> {
    reload::carry_reloaded_values(graph, region);
    let (may_redo, mut limit) = (may_redo && region.stores(graph).is_empty(), None);
    let serial = |region: &Region| {
        region
            .carried
            .iter()
            .filter(|carried| carried.idiom == Idiom::Serial)
            .map(|carried| carried.phi)
            .collect::<Vec<_>>()
    };
    // An inner loop's phis hide what its results are made from, and those results come too late for a use before it.
    let needs_inner = |carried: &Carried| {
        graph.variant_cone(carried.inputs.clone()).iter().any(|&node| matches!(graph.op(node), Op::Last(_)))
    };
    let is_used = |(index, carried): (usize, &Carried)| {
        needs_inner(carried) && Dependents::of(graph, region, carried.phi).escape(graph, region, &[index])
    };
    if region.carried.iter().enumerate().any(is_used) {
        return Err(Refusal::Recurrence);
    }
    // Extremes go first, since they claim their companions.
    for phi in serial(region) {
        if let Some(index) =
            region.carried.iter().position(|carried| carried.phi == phi && carried.idiom == Idiom::Serial)
        {
            let dependents = Dependents::of(graph, region, phi);
            if dependents.contains(graph, region.carried[index].inputs[0])
                && selection::extreme(graph, region, index, &dependents, may_redo) == Some(true)
            {
                limit = Some(selection::MOST_POSITIONS);
            }
        }
    }
    while let Some(index) = region.carried.iter().position(|carried| carried.idiom == Idiom::Serial) {
        explain(graph, region, index)?;
    }
    if has_cycle(graph, region) { Err(Refusal::Recurrence) } else { Ok(limit) }
}

fn explain(graph: &mut Graph, region: &mut Region, index: usize) -> Result<(), Refusal> {
    let (phi, next) = (region.carried[index].phi, region.carried[index].inputs[0]);
    graph.source = graph.source_of(next);
    let dependents = Dependents::of(graph, region, phi);
    let (idiom, inputs) = match (dependents.contains(graph, next), dependents.escape(graph, region, &[index])) {
        (false, true) => (Idiom::Previous, vec![next]),
        (false, false) => (Idiom::Latest, vec![graph.bool(true), next]),
        (true, false) => match reduction::recognise(graph, phi, next, &dependents) {
            Ok(reduction) => reduction,
            Err(refusal) => {
                return selection::latest(graph, region, index, &dependents)
                    .or_else(|| running::affine(graph, region, index))
                    .ok_or(refusal);
            }
        },
        (true, true) => {
            let found =
                running::tally(graph, region, index, &dependents).or_else(|| running::affine(graph, region, index));
            return found.or_else(|| running::scan(graph, region, index, &dependents)).ok_or(Refusal::Recurrence);
        }
    };
    (region.carried[index].idiom, region.carried[index].inputs) = (idiom, inputs);
    Ok(())
}

/// Whether several carried values need each other's lanes, as in `a, b = b, a + b`.
fn has_cycle(graph: &Graph, region: &Region) -> bool {
    let mut waiting: Vec<_> =
        region.carried.iter().map(|carried| (carried.phi, graph.variant_cone(carried.inputs.clone()))).collect();
    loop {
        let phis: Vec<_> = waiting.iter().map(|&(phi, _)| phi).collect();
        waiting.retain(|(_, cone)| phis.iter().any(|phi| cone.binary_search(phi).is_ok()));
        if waiting.len() == phis.len() {
            return !phis.is_empty();
        }
    }
}
