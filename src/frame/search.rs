//! Chooses the step of a loop that can leave early.

use super::choice::{OVERHEAD, score};
use super::counted::{Frame, Kind, Stage};
use crate::cost;
use crate::ir::{Graph, Lanes, Plan};
use crate::widen::Layout;

/// How many iterations searches take, and how often: many end soon.
pub const USUAL_SCANS: [(u64, f32); 7] = [(2, 0.1), (4, 0.1), (9, 0.15), (18, 0.2), (40, 0.2), (100, 0.15), (1000, 0.1)];

/// The best plan, its stage and its score. An iteration of the scalar loop takes `scalar` cycles.
pub fn best_search(graph: &mut Graph, frame: &Frame, shapes: &[(Lanes, Layout)], samples: &[(u64, f32)], scalar: f32) -> Option<(f32, Stage, Plan)> {
    let priced = shapes.iter().filter_map(|&(lanes, layout)| {
        let stage = Stage { kind: Kind::Main, lanes, layout };
        let plan = frame.build_with_exits(graph, stage);
        let price = cost::price(graph, frame.target, &plan)?;
        log::trace!("{stage:?}: {price:?}");
        let cycles = |trips: u64| {
            // The scalar loop runs the first iteration and the last.
            let steps = (trips.saturating_sub(2) / frame.target.expected(lanes) + 1) as f32;
            2.0 * scalar + price.once + steps * price.each_step + super::choice::unsure(None, steps - 1.0) + OVERHEAD
        };
        Some((score(samples, |trips| if trips > 1 { cycles(trips) } else { scalar }), stage, plan))
    });
    priced.min_by(|a, b| a.0.total_cmp(&b.0))
}
