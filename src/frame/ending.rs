//! Lets a scan go straight to the code after the loop, where what that needs can be told from where the scan stopped.
//! That saves running the last iteration again, and a branch on which exit it takes.

use crate::analysis::{Algebra, root_of};
use crate::ir::{Graph, NodeId, Op, Region, Ty};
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
    /// Whether the iteration that takes such an exit has made all its stores by then.
    pub exit_stores: bool,
    /// Whether the count includes the iteration in which it runs out.
    pub counts_last: bool,
}

/// Whether the carried values and the counter are enough to compute this. With `may_load`, so are loads that an
/// iteration makes before any exit.
fn is_closed(graph: &Graph, region: &Region, value: NodeId, may_load: bool) -> bool {
    // An idiom may put its own nodes in the place of those that update a phi.
    let phis = region.carried.iter().map(|carried| carried.phi).collect_vec();
    let updates = graph.dependents(region.carried.iter().map(|carried| carried.inputs[0]), &phis);
    graph.variant_cone([value]).into_iter().all(|node| match graph.op(node) {
        Op::Load(_) => may_load && graph.mem(node).certain && graph.follows_counter(graph.arg(node, 0)),
        Op::Divisor(_) => false,
        op => !updates.contains(&node) || phis.contains(&node) || op.is_cast() && phis.contains(&graph.arg(node, 0)),
    })
}

/// Drops the choice between two values where the exit's value is also right after all `trips` iterations, as the index
/// of a search is that gives its bound if it finds nothing.
pub fn merge_endings(graph: &mut Graph, region: &mut Region, ending: Ending, trips: NodeId) {
    let (end, mut algebra) = ([(graph.make(Op::Iteration, Ty::I64, &[]), trips)], Algebra::default());
    for result in &mut region.results {
        if let Some([exited, early, late]) = graph.matching(*result, Op::Select)
            && exited == ending.exited
            && graph.follows_counter(early)
        {
            let values = [early, late].map(|value| graph.substitute(value, &end));
            let is_linear = !graph.ty(early).is_float() && (8..=64).contains(&graph.bits(early));
            let same_object = root_of(graph, early) == root_of(graph, late) || graph.ty(early).is_int();
            let simplest = |value| {
                let wide = algebra.read(graph, value).build(graph);
                graph.resize(wide, graph.bits(early), false)
            };
            if is_linear && same_object && values.into_iter().map(simplest).all_equal() {
                *result = early;
            }
        }
    }
}

/// The region's results are those of the latch's exit, and then those of each edge. They become one list.
pub fn find_ending(graph: &mut Graph, lifted: &LiftedLoop, region: &mut Region, causes: &[Cause]) -> Option<Ending> {
    let count = lifted.merge?.phis().count();
    let (after_latch, by_edge) = region.results.split_at(count);
    let (counted, others): (Vec<Cause>, Vec<Cause>) = causes.iter().partition(|cause| cause.counted);
    let conditions: Vec<_> = others.iter().map(|cause| cause.condition).collect();
    let stores = region.stores(graph).len();
    let is_stateless =
        region.carried.iter().all(|carried| !region.header.contains(&carried.phi)) && region.deferred.is_empty();
    let exit_stores =
        is_stateless && stores > 0 && others.iter().all(|cause| lifted.exits[cause.edge].stores == stores);
    // The values by the first of these exits that is taken.
    let mut left_by = |causes: &[Cause], has_stored: bool| {
        let mut values: Option<Vec<NodeId>> = None;
        for cause in causes.iter().rev() {
            (has_stored || lifted.exits[cause.edge].stores == 0).then_some(())?;
            let mut own = |index: usize| {
                let value = graph.assuming(by_edge[cause.edge * count + index], &[cause.condition], true);
                values.as_ref().map_or(value, |later| graph.select(cause.condition, value, later[index]))
            };
            values = Some((0..count).map(&mut own).collect());
        }
        values.filter(|values| values.iter().all(|&value| is_closed(graph, region, value, !has_stored)))
    };
    let on_exit = left_by(&others, exit_stores);
    let counts_last = !counted.is_empty() && counted.iter().all(|cause| lifted.exits[cause.edge].at_latch);
    let on_count = match counted[..] {
        [] => on_exit.clone()?,
        _ if counts_last => after_latch.to_vec(),
        [only] if others.iter().all(|other| other.edge > only.edge) => left_by(&[only], false)?,
        _ => return None,
    };
    // Where the count runs out, no other exit is taken.
    for carried in region
        .carried
        .iter_mut()
        .filter(|carried| after_latch.contains(&carried.phi) && !region.header.contains(&carried.phi))
    {
        carried.inputs[0] = graph.assuming(carried.inputs[0], &conditions, false);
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
    Some(Ending { exited, exit_resumes, exit_stores: exit_stores && !exit_resumes, counts_last })
}
