//! The frame for a loop that can leave early, or that has a rare path which only the scalar code can take.
//!
//! The vector code sits on the scalar loop's backedge, and only skips the iterations that stay. The scalar loop runs
//! the first iteration, which rescues the searches that end at once, and also the one that leaves, unless an
//! [`super::ending::Ending`] stands in for it. So any exit and any value used after it are right by construction. If that iteration stays after all, the vector code starts again.

use super::counted::{Frame, Stage};
use crate::ir::{Edge, Goal, Graph, IntPredicate, Map, NodeId, Odds, Op, Plan, PlanBuilder, Weight};
use crate::widen::{Origin, Prefix, State, Step, Widener, reset_faults};

fn block_args(position: NodeId, states: &[State]) -> Vec<NodeId> {
    [position].into_iter().chain(states.concat()).collect()
}

/// The inverse of [`block_args`].
fn unpack(params: &[NodeId], states: &mut [State]) -> NodeId {
    states.iter_mut().flatten().zip(&params[1..]).for_each(|(state, &param)| *state = param);
    params[0]
}

impl Frame<'_> {
    pub fn build_with_exits(&self, graph: &mut Graph, Stage { lanes, layout, .. }: Stage) -> Plan {
        let mut builder = PlanBuilder::new(graph);
        let (plan, region, target) = (&mut builder, &self.body.region, self.target);
        let values = self.guard(plan, &[lanes], Edge::FALLBACK);
        let (zero, count) = (plan.index(0), plan.lane_count(lanes, 1));
        let origin = Origin { iteration: zero, pointers: Map::default() };
        let mut step =
            Step { lanes, layout, origin: &origin, first: zero, backward: false, active: None, more_follows: false };
        let mut states = Widener::new(plan, target, region, step, Vec::new()).start(&values, true);
        reset_faults(plan);

        plan.weight = Weight::EACH_STEP;
        let (header, params) = plan.open("scan", &block_args(zero, &states));
        step.first = unpack(&params, &mut states);
        let (stop, last) = (plan.block("stop", &params), plan.block("last", &[]));
        let ahead = Widener::new(plan, target, region, step, states.clone()).look_ahead();
        let cut_short = plan.not(ahead.complete);
        plan.leave_if(cut_short, Odds::Rarely, Edge::to(stop, params), "loaded");
        let left = self.prepared.trips.map(|trips| plan.sub(trips, step.first));
        let ends = left.map(|left| plan.compare(IntPredicate::ULE, left, count));
        let ends = plan.any_of(ends.into_iter().chain([ahead.leaves]));
        // A step without effects need not wait for the test, and LLVM then leaves the loop's shape alone.
        let divides = plan.variant_cone(region.work()).into_iter().any(|node| matches!(plan.op(node), Op::Divisor(_)));
        let waits = divides || !region.accesses().into_iter().all(|access| ahead.has(access));
        if waits {
            plan.leave_if(ends, Odds::Unknown, Edge::to(last, []), "full");
        }
        let after = Widener::new(plan, target, region, step, states.clone()).after(&ahead).run();
        let again = Edge::to(header, block_args(plan.add(step.first, count), &after));
        if waits {
            plan.jump(again)
        } else {
            plan.branch(ends, Odds::Unknown, Edge::to(last, []), again)
        }

        plan.weight = Weight::ONCE;
        plan.enter(last);
        let staying = left.map_or(ahead.first_exit, |left| plan.binary(Op::UMin, ahead.first_exit, left));
        step.active = Some(Prefix { from: zero, to: staying });
        let after = Widener::new(plan, target, region, step, states.clone()).after(&ahead).run();
        let done = plan.add(step.first, staying);
        let stopping = Edge::to(stop, block_args(done, &after));
        if let Some(ending) = self.prepared.ending {
            let exited = left.map_or(plan.bool(true), |left| plan.compare(IntPredicate::ULT, ahead.first_exit, left));
            if ending.exit_resumes {
                plan.leave_if(exited, Odds::Unknown, stopping, "counted");
            }
            let values = Widener::new(plan, target, region, step, Vec::new()).finish(&values, &after);
            self.leave(plan, Goal::Finish, done, &values, Some(exited));
            plan.weight.times = f32::from(ending.exit_resumes);
        } else {
            plan.jump(stopping);
        }

        let done = unpack(&plan.enter(stop), &mut states);
        let values = Widener::new(plan, target, region, step, Vec::new()).finish(&values, &states);
        self.leave(plan, Goal::Resume, done, &values, None);
        builder.finish()
    }
}
