//! Explains each value that a loop carries as an [`Idiom`], or refuses the loop.

mod reduction;

use crate::ir::{Graph, Idiom, NodeId, Region, Set};
use crate::refusal::Refusal;

/// The nodes of a region that are computed from one phi.
pub struct Dependents(Set<NodeId>);

impl Dependents {
    fn of(graph: &Graph, region: &Region, phi: NodeId) -> Dependents {
        let mut found = Set::from_iter([phi]);
        for node in graph.variant_cone(region.work()) {
            if graph.args(node).iter().any(|arg| found.contains(arg)) {
                found.insert(node);
            }
        }
        Dependents(found)
    }

    fn contains(&self, node: NodeId) -> bool {
        self.0.contains(&node)
    }

    /// Whether anything uses the phi but the updates of the carried values in `own`.
    fn escape(&self, region: &Region, own: &[usize]) -> bool {
        let mut rest = region.clone();
        own.iter().for_each(|&index| rest.carried[index].inputs.clear());
        rest.work().into_iter().any(|root| self.contains(root))
    }
}

pub fn recognise(graph: &mut Graph, region: &mut Region) -> Result<(), Refusal> {
    while let Some(index) = region.carried.iter().position(|carried| carried.idiom == Idiom::Serial) {
        let (phi, next) = (region.carried[index].phi, region.carried[index].inputs[0]);
        graph.source = graph.source_of(next);
        let dependents = Dependents::of(graph, region, phi);
        let escapes = dependents.escape(region, &[index]);
        let (idiom, inputs) = match (dependents.contains(next), escapes) {
            (false, true) => (Idiom::Previous, vec![next]),
            (false, false) => (Idiom::Latest, vec![graph.bool(true), next]),
            (true, false) => reduction::recognise(graph, phi, next, &dependents)?,
            (true, true) => return Err(Refusal::Recurrence),
        };
        (region.carried[index].idiom, region.carried[index].inputs) = (idiom, inputs);
    }
    if has_cycle(graph, region) { Err(Refusal::Recurrence) } else { Ok(()) }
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
