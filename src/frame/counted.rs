//! The frames for a loop whose trip count is known when it starts: an unmasked main loop, a masked remainder, or both.

use super::steps::{Frame, Kind, Stage};
use crate::ir::{Edge, Goal, Graph, Idiom, IntPredicate, NodeId, Odds, Op, Plan, PlanBuilder};
use crate::widen::Origin;

/// What runs if accesses are too close for a whole step: steps of as many lanes as their distance leaves room for.
#[derive(Clone, Copy, Debug)]
pub struct Close {
    pub stage: Stage,
    /// With fewer lanes, the scalar loop is faster.
    pub fewest: i64,
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Stages {
    pub main: Option<Stage>,
    /// Without one, the scalar loop runs what the main loop leaves.
    pub tail: Option<Stage>,
    /// Whether the scalar loop runs the last iteration, so that every step may read up to the next one's data.
    pub leave_last: bool,
    /// Whether the count is expected to be a multiple of the main loop's step, as a full strip's is. The remainder is
    /// then skipped when it is empty; otherwise the main loop always leaves something for it.
    pub even: bool,
    pub close: Option<Close>,
    /// Runs of up to this many iterations are left to the scalar loop.
    pub most_scalar: u64,
    /// How many scalar iterations are copied in front of a search.
    pub peeled: u32,
}

impl Frame<'_> {
    /// Whether the remainder goes on from the main loop's states. An extreme takes long to find among its lanes.
    pub fn shares_states(&self, main: Stage, tail: Stage, even: bool) -> bool {
        let has_extreme = self.body.region.carried.iter().any(|carried| matches!(carried.idiom, Idiom::Extreme(_)));
        has_extreme && main.lanes == tail.lanes && !even
    }

    /// Runs all `total` lanes in close steps, and returns the carried values after them.
    fn run_close(&self, plan: &mut PlanBuilder, Close { stage, fewest }: Close, total: NodeId) -> Vec<NodeId> {
        let Kind::Close(count) = stage.kind else { unreachable!("a close stage") };
        let too_few = plan.compare_with(IntPredicate::ULT, count, fewest);
        self.check(plan, count, Some(too_few), Edge::FALLBACK);
        let origin = Origin::at(plan.index(0));
        self.run_stage(plan, stage, &origin, total, &self.starts(), false)
    }

    pub fn build(&self, graph: &mut Graph, stages: Stages) -> Plan {
        let mut builder = PlanBuilder::new(graph);
        let plan = &mut builder;
        let (completes, each) = (self.prepared.completes, i64::from(self.body.lanes_each));
        let sizes: Vec<_> = [stages.main, stages.tail].iter().flatten().map(|stage| stage.lanes).collect();
        let mut trips = self.prepared.trips.expect("a counted loop");
        if stages.most_scalar > 0 {
            // The count may be poison where a check fails.
            let short = plan.compare_with(IntPredicate::ULE, trips, stages.most_scalar as i64);
            let short = plan.freeze(short);
            plan.leave_if(short, Odds::Seldom, Edge::FALLBACK, "long");
        }
        let close = stages.close.map(|close| (close, plan.block("close", &[])));
        let mut values = self.guard(plan, &sizes, close.map_or(Edge::FALLBACK, |(_, block)| Edge::to(block, [])));
        if stages.leave_last {
            trips = plan.add_constant(trips, -1);
            let none = plan.compare_with(IntPredicate::EQ, trips, 0);
            plan.leave_if(none, Odds::Seldom, Edge::FALLBACK, "several");
        }
        let goal = if completes && !stages.leave_last { Goal::Finish } else { Goal::Resume };
        let (zero, total) = (plan.index(0), plan.with(Op::Mul, trips, each));
        let (end, start) = (plan.block("end", &values), Origin::at(zero));

        let (mut origin, mut left) = (start, total);
        let mut shared = stages
            .main
            .zip(stages.tail)
            .filter(|&(main, tail)| self.shares_states(main, tail, stages.even))
            .map(|(main, _)| self.between_steps(plan, main, |widener| widener.start(&values, true)));
        if let Some(main) = stages.main {
            let count = plan.lane_count(main.lanes, 1);
            let most = if stages.even { total } else { plan.add_constant(total, -1) };
            let from = if main.lanes.count.is_power_of_two() {
                let mask = plan.negate(count);
                plan.and(most, mask)
            } else {
                let steps = plan.binary(Op::UDiv, most, count);
                plan.mul(steps, count)
            };
            let too_few = plan.compare(IntPredicate::ULT, most, count);
            let streams = if self.runs_backward(plan) { Vec::new() } else { self.streams(plan) };
            // What the remainder starts from. Without the main loop, that takes no instruction.
            let handed = |plan: &mut PlanBuilder, done: NodeId, values: &[NodeId]| {
                let counts = [done, plan.sub(total, done)];
                let pointers = streams.iter().map(|stream| plan.offset(stream.base, done, stream.stride));
                counts.into_iter().chain(pointers).chain(values.iter().copied()).collect::<Vec<_>>()
            };
            let untouched = handed(plan, zero, &shared.as_ref().map_or(values.clone(), |states| states.concat()));
            let rest = stages.tail.map(|_| plan.block("remainder", &untouched));
            // With carried values, the short way has its own code for them, and is better laid out in line.
            plan.leave_if(
                too_few,
                if values.is_empty() { Odds::Seldom } else { Odds::Unknown },
                rest.map_or(Edge::FALLBACK, |rest| Edge::to(rest, untouched)),
                "enough",
            );
            let after = match shared.clone() {
                Some(states) => self.run_steps(plan, main, &origin, from, states, true).concat(),
                None => self.run_stage(plan, main, &origin, from, &values, !stages.even),
            };
            let Some(rest) = rest else {
                let done = plan.with(Op::UDiv, from, each);
                self.leave(plan, if stages.even { goal } else { Goal::Resume }, done, &after, None);
                return builder.finish();
            };
            if stages.even {
                let done = plan.compare(IntPredicate::EQ, from, total);
                plan.leave_if(done, Odds::Unknown, Edge::to(end, after.clone()), "uneven");
            }
            let args = handed(plan, from, &after);
            plan.jump(Edge::to(rest, args));
            let mut params = plan.enter(rest);
            let carried = params.split_off(2 + streams.len());
            match &mut shared {
                Some(states) => states.iter_mut().flatten().zip(carried).for_each(|(state, param)| *state = param),
                None => values = carried,
            }
            // As an expression, the remainder's masks can be known, or be hoisted out of a loop around this one.
            left =
                if self.prepared.nested || plan.constant(from).is_some() { plan.sub(total, from) } else { params[1] };
            let pointers = streams
                .iter()
                .zip(&params[2..])
                .map(|(stream, &pointer)| ((stream.base, stream.stride), (pointer, zero)));
            origin = Origin { iteration: params[0], pointers: pointers.collect() };
        }
        let tail = stages.tail.expect("some stage");
        let after = match shared {
            Some(states) => {
                let states = self.run_steps(plan, tail, &origin, left, states, stages.leave_last);
                self.between_steps(plan, tail, |widener| widener.finish(&values, &states))
            }
            None => self.run_stage(plan, tail, &origin, left, &values, stages.leave_last),
        };
        plan.jump(Edge::to(end, after));
        if let Some((close, block)) = close {
            plan.enter(block);
            let after = self.run_close(plan, close, total);
            plan.jump(Edge::to(end, after));
        }
        let values = plan.enter(end);
        self.leave(plan, goal, trips, &values, None);
        builder.finish()
    }
}
