//! The frame for a loop that can leave early, or that has a rare path which only the scalar code can take.
//!
//! The vector code sits at the top of the scalar loop, and only skips the iterations that stay. The scalar loop runs the
//! one that leaves, unless an [`super::ending::Ending`] stands in for it. So any exit and any value used after it are
//! right by construction. If that iteration stays after all, the vector code starts again.

use super::cursors::Cursors;
use super::steps::{Frame, Stage};
use crate::ir::{Edge, Goal, Graph, IntPredicate, Intrinsic, Lanes, Odds, Op, Plan, PlanBuilder, Ty, Weight};
use crate::target::Target;
use crate::widen::{Origin, Prefix, Step, Widener, reset_faults};

impl Frame<'_> {
    /// Non-faulting loads take offsets only in whole SVE registers. On a core where those are NEON's size, a check of
    /// that saves an addition for each load.
    fn narrowed_target(&self, plan: &mut PlanBuilder, lanes: Lanes) -> Target {
        let core = &self.target.core;
        if !core.is_named || core.vscale > 1 || lanes.scalable || self.target.max_vscale == 1 {
            return *self.target;
        }
        // The pattern `vl4` counts no doublewords unless there are four.
        let pattern = plan.int(Ty::I32, 4);
        let counted = plan.call(Intrinsic::SveCountDoublewords, Ty::I64, &[pattern]);
        let is_longer = plan.compare_with(IntPredicate::NE, counted, 0);
        plan.leave_if(is_longer, Odds::Rarely, Edge::FALLBACK, "short");
        Target { max_vscale: 1, ..*self.target }
    }

    pub fn build_with_exits(&self, graph: &mut Graph, stage @ Stage { lanes, layout, .. }: Stage) -> Plan {
        let mut builder = PlanBuilder::new(graph);
        let (plan, region, trips) = (&mut builder, &self.body.region, self.prepared.trips);
        let target = &self.narrowed_target(plan, lanes);
        let values = self.guard(plan, &[lanes], Edge::FALLBACK);
        let (zero, count) = (plan.index(0), plan.lane_count(lanes, 1));
        let origin = Origin::at(zero);
        let step =
            Step { lanes, layout, origin: &origin, first: zero, backward: false, active: None, more_follows: false };
        let mut states = self.between_steps(plan, stage, |widener| widener.start(&values, true));
        reset_faults(plan);

        // A bounded scan counts down.
        plan.weight = Weight::EACH_STEP;
        let streams = self.streams(plan);
        let mut cursors = Cursors::new(plan, streams, zero, trips.unwrap_or(zero));
        let (header, params) = plan.open("scan", &cursors.args(&states));
        cursors.take(plan, &params, &mut states);
        let counter = plan.hide(cursors.counter);
        let (left, first) = (trips.map(|_| counter), trips.map_or(counter, |trips| plan.sub(trips, counter)));
        let origin = cursors.origin(plan, &origin, first);
        let mut stopped = Cursors::new(plan, Vec::new(), zero, first);
        let mut step = Step { origin: &origin, first, ..step };
        let unchanged = stopped.args(&states);
        let (stop, last) = (plan.block("stop", &unchanged), plan.block("last", &[]));
        let ahead = Widener::new(plan, target, region, step, states.clone()).look_ahead();
        let cut_short = plan.not(ahead.complete);
        plan.leave_if(cut_short, Odds::Rarely, Edge::to(stop, unchanged), "loaded");
        let ends = left.map(|left| plan.compare(IntPredicate::ULE, left, count));
        let ends = plan.any_of(ends.into_iter().chain([ahead.leaves]));
        // A step without effects need not wait for the test, and LLVM then leaves the loop's shape alone.
        let divides = plan.variant_cone(region.work()).into_iter().any(|node| matches!(plan.op(node), Op::Divisor(_)));
        let waits = divides || !states.is_empty() || !region.accesses().into_iter().all(|access| ahead.has(access));
        if waits {
            plan.leave_if(ends, Odds::Unknown, Edge::to(last, []), "full");
        }
        let after = Widener::new(plan, target, region, step, states.clone()).after(&ahead).run();
        let next = if trips.is_some() { plan.sub(counter, count) } else { plan.add(counter, count) };
        cursors.advance(plan, count, next);
        let again = Edge::to(header, cursors.args(&after));
        if waits {
            plan.jump(again)
        } else {
            plan.branch(ends, Odds::Unknown, Edge::to(last, []), again)
        }

        plan.weight = Weight::ONCE;
        plan.enter(last);
        let staying = left.map_or(ahead.first_exit, |left| plan.binary(Op::UMin, ahead.first_exit, left));
        let exited = left.map_or(plan.bool(true), |left| plan.compare(IntPredicate::ULT, ahead.first_exit, left));
        let storing = match self.prepared.ending.is_some_and(|ending| ending.exit_stores) {
            true => {
                let with_exit = plan.add_constant(ahead.first_exit, 1);
                left.map_or(with_exit, |left| plan.binary(Op::UMin, with_exit, left))
            }
            false => staying,
        };
        step.active = Some(Prefix { from: zero, to: storing });
        let after = Widener::new(plan, target, region, step, states.clone()).after(&ahead).run();
        let done = plan.add(step.first, staying);
        stopped.counter = done;
        let stopping = Edge::to(stop, stopped.args(&after));
        if let Some(ending) = self.prepared.ending {
            if ending.exit_resumes {
                plan.leave_if(exited, Odds::Unknown, stopping, "counted");
            }
            let values = self.between_steps(plan, stage, |widener| widener.finish(&values, &after));
            self.leave(plan, Goal::Finish, done, &values, Some(exited));
            plan.weight.times = f32::from(ending.exit_resumes);
        } else {
            plan.jump(stopping);
        }

        let params = plan.enter(stop);
        stopped.take(plan, &params, &mut states);
        let values = self.between_steps(plan, stage, |widener| widener.finish(&values, &states));
        self.leave(plan, Goal::Resume, stopped.counter, &values, None);
        builder.finish()
    }
}
