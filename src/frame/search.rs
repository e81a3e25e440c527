//! Chooses the step of a loop that can leave early.

use super::choice::{score, unsure};
use super::counted::Stages;
use super::stages::Chooser;
use super::steps::{Kind, Stage};
use crate::cost;
use crate::ir::Graph;
use itertools::iproduct;

/// How many iterations searches take, and how often: many end soon.
pub const USUAL_SCANS: [(u64, f32); 7] =
    [(2, 0.1), (4, 0.1), (9, 0.1), (18, 0.15), (40, 0.2), (100, 0.15), (1000, 0.2)];

/// So many searches end within this many iterations that those stay scalar.
const SHORT: u32 = 5;
/// The cycles of a step beyond its instructions, for its taken branch.
const STEP: f32 = 1.0;
const MOST_PEELED_OPERATIONS: usize = 60;

impl Chooser<'_> {
    /// How many iterations to copy in front of the loop.
    fn peeled(&self) -> u32 {
        let (prepared, setting) = (self.frame.prepared, self.setting);
        let may_be_short = !prepared.lifted.has_rare_path && setting.expected_trips.is_none_or(|trips| trips < 16);
        let affordable = (MOST_PEELED_OPERATIONS / prepared.lifted.operations.len().max(1)).max(1) as u32;
        if may_be_short && !setting.for_size { affordable.min(SHORT) } else { 0 }
    }

    /// The best stage and its score.
    pub fn best_search(&self, graph: &mut Graph) -> Option<(f32, Stages)> {
        let (frame, scalar, peeled) = (&self.frame, self.scalar, self.peeled());
        // Which exit the last iteration takes is known only after the whole latency of a step.
        let resuming =
            if frame.prepared.ending.is_some_and(|ending| !ending.exit_resumes) { 0.0 } else { scalar + 2.0 };
        let priced = iproduct!(self.lane_choices(graph), self.layouts(graph)).filter_map(|(lanes, layout)| {
            let stage = Stage { kind: Kind::Main, lanes, layout };
            let plan = frame.build_with_exits(graph, stage);
            let price = cost::price(graph, frame.target, &plan)?;
            log::trace!("{stage:?}: {price:?}");
            let cycles = |trips: u64| match trips.checked_sub(u64::from(peeled) + 1) {
                None => trips as f32 * scalar + 3.0 * unsure(None, trips as f32),
                Some(skipped) => {
                    let steps = (skipped / frame.target.expected(lanes) + 1) as f32;
                    let before = 0.7 * peeled as f32 * scalar + resuming + price.once;
                    before + steps * (price.each_step + STEP) + 3.0 * unsure(None, 2.0 * (steps - 1.0))
                }
            };
            Some((score(self.samples, cycles), Stages { main: Some(stage), peeled, ..Stages::default() }))
        });
        priced.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
