//! Simplifies a counter by what must hold for the loop to go on. Rust's `0..=n` adds one only if it has not ended.

use crate::ir::{Graph, NodeId, Op, Region};

pub fn step_while_staying(graph: &mut Graph, region: &mut Region) {
    let is_computed = |graph: &Graph, node: NodeId| {
        let is_pure = |part| graph.op(part).is_llvms() || matches!(graph.op(part), Op::Phi(_) | Op::Offset(_));
        graph.variant_cone([node]).into_iter().all(is_pure)
    };
    for exit in &mut region.exits {
        let conditions = graph.alternatives(*exit);
        let Some(first) = conditions.first().copied().filter(|_| is_computed(graph, *exit)) else { continue };
        let mut changed = false;
        // A result is the next value of an iteration that does not go on.
        for carried in region.carried.iter_mut().filter(|carried| !region.results.contains(&carried.phi)) {
            if is_computed(graph, carried.inputs[0]) {
                let next = graph.assuming(carried.inputs[0], &[first], false);
                changed |= std::mem::replace(&mut carried.inputs[0], next) != next;
            }
        }
        if changed {
            let later: Vec<_> = conditions[1..].iter().map(|&later| graph.assuming(later, &[first], false)).collect();
            *exit = graph.any_of([first].into_iter().chain(later));
        }
    }
}
