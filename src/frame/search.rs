//! Chooses the step of a loop that can leave early.

use super::Prepared;
use super::choice::{Setting, score, unsure};
use super::counted::{Frame, Kind, Stage};
use crate::cost;
use crate::ir::{Graph, Lanes};
use crate::widen::Layout;

/// How many iterations searches take, and how often: many end soon.
pub const USUAL_SCANS: [(u64, f32); 7] =
    [(2, 0.1), (4, 0.1), (9, 0.15), (18, 0.2), (40, 0.2), (100, 0.15), (1000, 0.1)];

/// So many searches end within this many iterations that those stay scalar.
const SHORT: u32 = 5;
const MOST_PEELED_OPERATIONS: usize = 48;

/// How many iterations to copy in front of the loop, whose own first iteration is scalar too.
pub fn peeled_iterations(prepared: &Prepared, setting: &Setting) -> u32 {
    let may_be_short = !prepared.region.exits.is_empty()
        && !prepared.lifted.has_rare_path
        && setting.expected_trips.is_none_or(|trips| trips < 16);
    let affordable = (MOST_PEELED_OPERATIONS / prepared.lifted.operations.len().max(1)) as u32;
    if may_be_short && !setting.for_size { affordable.min(SHORT - 1) } else { 0 }
}

/// The best stage and its score. An iteration of the scalar loop takes `scalar` cycles.
pub fn best_search(
    graph: &mut Graph,
    frame: &Frame,
    shapes: &[(Lanes, Layout)],
    samples: &[(u64, f32)],
    scalar: f32,
    peeled: u32,
) -> Option<(f32, Stage)> {
    // Which exit the last iteration takes is known only after the whole latency of a step.
    let resuming = if frame.prepared.ending.is_some_and(|ending| !ending.exit_resumes) { 0.0 } else { scalar + 2.0 };
    let priced = shapes.iter().filter_map(|&(lanes, layout)| {
        let stage = Stage { kind: Kind::Main, lanes, layout };
        let plan = frame.build_with_exits(graph, stage);
        let price = cost::price(graph, frame.target, &plan)?;
        log::trace!("{stage:?}: {price:?}");
        let cycles = |trips: u64| match trips.checked_sub(u64::from(peeled) + 2) {
            None => trips as f32 * scalar + 3.0 * unsure(None, trips as f32),
            Some(skipped) => {
                let steps = (skipped / frame.target.expected(lanes) + 1) as f32;
                (0.7 * peeled as f32 + 1.0) * scalar
                    + resuming
                    + price.once
                    + steps * (price.each_step + 0.5)
                    + 3.0 * unsure(None, 2.0 * (steps - 1.0))
            }
        };
        Some((score(samples, cycles), stage))
    });
    priced.min_by(|a, b| a.0.total_cmp(&b.0))
}
