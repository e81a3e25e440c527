//! Explains each value that a loop carries as an [`Idiom`], or refuses the loop.

mod candidates;
mod keys;
mod numbers;
mod reduction;
mod reload;
mod running;
mod selection;

use crate::ir::{Carried, Graph, Idiom, Map, NodeId, Op, Region, Set};
use crate::refusal::Refusal;
use itertools::Itertools;

pub use keys::carry_keys;
pub use numbers::assume_numbers;
pub use reload::carry_reloaded_values;

/// Tells the nodes that are computed from one phi.
pub struct Dependents(Map<NodeId, bool>);

impl Dependents {
    fn of(graph: &Graph, region: &Region, phi: NodeId) -> Dependents {
        let nodes = graph.variant_cone(region.work());
        let found = graph.dependents(nodes.iter().copied(), &[phi]);
        Dependents(nodes.into_iter().chain([phi]).map(|node| (node, found.contains(&node))).collect())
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

pub struct Recognised {
    /// The most iterations that the idioms can take, if that is limited.
    pub limit: Option<u64>,
    /// Why some value is computed lane after lane, if one is.
    pub serial: Option<Refusal>,
}

/// With `may_redo`, the scalar loop may be run from its start after the vector code.
pub fn recognise(graph: &mut Graph, region: &mut Region, may_redo: bool) -> Result<Recognised, Refusal> {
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
            let mut dependents = Dependents::of(graph, region, phi);
            if candidates::combine_candidates(graph, region, index, &dependents).is_some() {
                dependents = Dependents::of(graph, region, phi);
            }
            if dependents.contains(graph, region.carried[index].inputs[0])
                && selection::extreme(graph, region, index, &dependents, may_redo) == Some(true)
            {
                limit = Some(selection::MOST_POSITIONS);
            }
        }
    }
    let mut tried = in_cycles(graph, region);
    let mut refusal = (!tried.is_empty()).then_some(Refusal::Recurrence);
    let is_new = |carried: &Carried, tried: &[NodeId]| carried.idiom == Idiom::Serial && !tried.contains(&carried.phi);
    while let Some(index) = region.carried.iter().position(|carried| is_new(carried, &tried)) {
        tried.push(region.carried[index].phi);
        refusal = refusal.or(explain(graph, region, index).err());
    }
    if !can_stay_serial(graph, region) {
        return Err(refusal.unwrap_or(Refusal::Recurrence));
    }
    reduction::widen_flags(graph, region);
    let is_fused = |term: &NodeId| graph.args(*term).len() == 3;
    let fused = region.carried.iter().any(|carried| carried.idiom == Idiom::OrderedSum && is_fused(&carried.inputs[0]));
    Ok(Recognised { limit, serial: refusal.or(fused.then_some(Refusal::FloatOrder)) })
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
                    .or_else(|| running::polynomial(graph, region, index, &dependents))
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

/// For each carried value, those that it is computed from in however many iterations, beyond its own serial update.
fn sources(graph: &Graph, region: &Region) -> Vec<Set<usize>> {
    let direct = |(index, carried): (usize, &Carried)| {
        let cone = graph.variant_cone(carried.inputs.clone());
        let used = region.carried.iter().positions(|other| cone.binary_search(&other.phi).is_ok());
        used.filter(|&other| other != index || carried.idiom != Idiom::Serial).collect()
    };
    let mut sources: Vec<Set<_>> = region.carried.iter().enumerate().map(direct).collect();
    for via in 0..sources.len() {
        let further = sources[via].clone();
        sources.iter_mut().filter(|own| own.contains(&via)).for_each(|own| own.extend(&further));
    }
    sources
}

/// The phis that need each other's lanes, as in `a, b = b, a + b`.
fn in_cycles(graph: &Graph, region: &Region) -> Vec<NodeId> {
    let cyclic = sources(graph, region).into_iter().enumerate().filter(|(index, sources)| sources.contains(index));
    cyclic.map(|(index, _)| region.carried[index].phi).collect()
}

/// Whether the serial values can be computed together, in registers, from vectors that do not wait for them.
fn can_stay_serial(graph: &Graph, region: &Region) -> bool {
    let (sources, nodes) = (sources(graph, region), region.serial_nodes(graph));
    let is_serial = |index: &usize| region.carried[*index].idiom == Idiom::Serial;
    let feeds_serial = |index| (0..sources.len()).filter(is_serial).any(|other| sources[other].contains(&index));
    let is_between = |index: usize| sources[index].iter().any(is_serial) && feeds_serial(index);
    let mut vectors = (0..sources.len()).filter(|index| !is_serial(index));
    let is_alone = region.exits.is_empty() && region.inner_loops().is_empty();
    !vectors.any(|index| sources[index].contains(&index) || is_between(index))
        && (nodes.is_empty() || is_alone && nodes.iter().all(|&node| graph.op(node).mem().is_none()))
}
