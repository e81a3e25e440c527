//! Lets a scan go straight to the code after the loop, where what that needs can be told from where the scan stopped.
//! That saves running the last iteration again, and a branch on which exit it takes.

use crate::ir::{Graph, Map, NodeId, Op, Region, Ty};
use crate::lift::LiftedLoop;
use itertools::Itertools;

/// One of the conditions that an exit edge is taken under.
#[derive(Clone, Copy)]
pub struct Cause {
    pub condition: NodeId,
    pub edge: usize,
    pub counted: bool,
}

#[derive(Clone, Copy)]
pub struct Ending {
    /// In the region's results, stands for whether an exit was taken before the count ran out.
    pub exited: NodeId,
    /// Whether the scalar loop must run such an iteration.
    pub exit_resumes: bool,
    /// Whether the count includes the iteration in which it runs out.
    pub counts_last: bool,
}

fn assuming(graph: &mut Graph, value: NodeId, conditions: &[NodeId], holds: bool) -> NodeId {
    let both_ways = |&condition: &NodeId| [(condition, graph.bool(holds)), (graph.not(condition), graph.bool(!holds))];
    let mut known: Map<_, _> = conditions.iter().flat_map(both_ways).collect();
    graph.map(value, &Map::default(), &mut known, &mut |_, _| None)
}

/// Whether the values of the carried phis and the counter are enough to compute this.
fn is_closed(graph: &Graph, value: NodeId) -> bool {
    !graph.variant_cone([value]).into_iter().any(|node| matches!(graph.op(node), Op::Load(_) | Op::Divisor(_)))
        && !graph.variant_cone([value]).into_iter().any(|node| {
            graph.args(node).iter().any(|&arg| matches!(graph.op(arg), Op::Phi(_))) && !graph.op(node).is_cast()
        })
}

/// The region's results are those of the latch's exit, and then those of each edge. They become one list.
pub fn find_ending(graph: &mut Graph, lifted: &LiftedLoop, region: &mut Region, causes: &[Cause]) -> Option<Ending> {
    let count = lifted.merge?.phis().count();
    let (after_latch, by_edge) = region.results.split_at(count);
    let (counted, others): (Vec<Cause>, Vec<Cause>) = causes.iter().partition(|cause| cause.counted);
    let conditions: Vec<_> = others.iter().map(|cause| cause.condition).collect();
    // What is left by the iteration's start, if it has stored nothing by this exit.
    let mut left_by = |cause: &Cause| {
        let values = by_edge[cause.edge * count..][..count]
            .iter()
            .map(|&value| assuming(graph, value, &[cause.condition], true))
            .collect_vec();
        (!lifted.exits[cause.edge].after_store && values.iter().all(|&value| is_closed(graph, value))).then_some(values)
    };
    let on_exit = others.iter().map(&mut left_by).all_equal_value().ok().flatten();
    let counts_last = !counted.is_empty() && counted.iter().all(|cause| lifted.exits[cause.edge].at_latch);
    let on_count = match counted[..] {
        [] => on_exit.clone()?,
        _ if counts_last => after_latch.to_vec(),
        [only] if others.iter().all(|other| other.edge > only.edge) => left_by(&only)?,
        _ => return None,
    };
    // Where the count runs out, no other exit is taken.
    for carried in region
        .carried
        .iter_mut()
        .filter(|carried| after_latch.contains(&carried.phi) && !region.header.contains(&carried.phi))
    {
        carried.inputs[0] = assuming(graph, carried.inputs[0], &conditions, false);
    }
    let (exited, exit_resumes) = (graph.fresh(Op::Phi, Ty::BOOL), on_exit.is_none());
    let results = on_exit
        .unwrap_or(on_count.clone())
        .into_iter()
        .zip(on_count)
        .map(|(early, late)| graph.select(exited, early, late))
        .collect();
    if !counts_last {
        region.drop_results();
    }
    region.results = results;
    Some(Ending { exited, exit_resumes, counts_last })
}
