//! The frames for a loop whose trip count is known when it starts: an unmasked main loop, a masked remainder, or both.

use super::Prepared;
use super::cursors::{Cursors, Stream};
use crate::analysis::{Address, Dependences};
use crate::ir::{
    Edge, Goal, Graph, Idiom, IntPredicate, Lanes, NodeId, Odds, Op, Plan, PlanBuilder, Region, Ty, Weight,
};
use crate::target::Target;
use crate::widen::{Layout, Origin, Prefix, State, Step, Widener};

/// A region in the form in which it is widened.
pub struct Body {
    pub region: Region,
    /// How many lanes one iteration of the loop takes.
    pub lanes_each: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    /// A loop of full steps.
    Main,
    /// One masked step.
    Once,
    /// A loop of masked steps.
    Masked,
    /// The same, each of only this many lanes.
    Close(NodeId),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stage {
    pub kind: Kind,
    pub lanes: Lanes,
    pub layout: Layout,
}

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

pub struct Frame<'a> {
    pub target: &'a Target,
    pub prepared: &'a Prepared,
    pub body: &'a Body,
}

impl Frame<'_> {
    /// Whether later lanes should hold earlier iterations, which saves reversing them.
    fn runs_backward(&self, graph: &Graph) -> bool {
        let region = &self.body.region;
        let direction =
            |access| if let Address::Strided { stride, .. } = Address::of(graph, access) { stride.signum() } else { 0 };
        region.accesses().into_iter().map(direction).sum::<i64>() < 0
            && region.carried.iter().all(|carried| matches!(carried.idiom, Idiom::Reduction(..)))
            && !graph.variant_cone(region.work()).into_iter().any(|node| graph.op(node) == Op::Below)
            && Dependences::lanes_commute(graph, region)
    }

    /// The streams that a main loop keeps its own pointers for. LLVM does well enough for NEON going up.
    fn hidden_streams(&self, graph: &Graph, lanes: Lanes) -> Vec<Stream> {
        let (streams, is_awkward) = (self.streams(graph), lanes.scalable || self.runs_backward(graph));
        let is_wide = |stream: &Stream| i64::from(lanes.count) * stream.stride.abs() > 16;
        let wanted = is_awkward && streams.iter().any(is_wide) && self.body.region.inner_loops().is_empty();
        if wanted { streams } else { Vec::new() }
    }

    /// Runs `to` lanes, at least one, and returns the carried values after them.
    pub fn run_stage(
        &self,
        plan: &mut PlanBuilder,
        stage: Stage,
        origin: &Origin,
        to: NodeId,
        values: &[NodeId],
        more_follows: bool,
    ) -> Vec<NodeId> {
        let states = self.between_steps(plan, stage, |widener| widener.start(values, stage.kind != Kind::Once));
        let states = self.run_steps(plan, stage, origin, to, states, more_follows);
        self.between_steps(plan, stage, |widener| widener.finish(values, &states))
    }

    /// Turns carried values into states, or back.
    pub fn between_steps<T>(
        &self,
        plan: &mut PlanBuilder,
        Stage { lanes, layout, .. }: Stage,
        work: impl FnOnce(&mut Widener) -> T,
    ) -> T {
        let origin = Origin::at(plan.index(0));
        let step = Step {
            lanes,
            layout,
            origin: &origin,
            first: origin.iteration,
            backward: false,
            active: None,
            more_follows: false,
        };
        work(&mut Widener::new(plan, self.target, &self.body.region, step, Vec::new()))
    }

    /// Whether the remainder goes on from the main loop's states. An extreme takes long to find among its lanes.
    pub fn shares_states(&self, main: Stage, tail: Stage, even: bool) -> bool {
        let has_extreme = self.body.region.carried.iter().any(|carried| matches!(carried.idiom, Idiom::Extreme(_)));
        has_extreme && main.lanes == tail.lanes && !even
    }

    fn run_steps(
        &self,
        plan: &mut PlanBuilder,
        stage: Stage,
        origin: &Origin,
        to: NodeId,
        mut states: Vec<State>,
        more_follows: bool,
    ) -> Vec<State> {
        let Stage { kind, lanes, layout } = stage;
        let (region, backward) = (&self.body.region, self.runs_backward(plan));
        let from = plan.index(0);
        let mut step = Step { lanes, layout, origin, first: from, backward, active: None, more_follows };
        let streams = if kind == Kind::Main { self.hidden_streams(plan, lanes) } else { Vec::new() };
        let (mut cursors, mut header) = (Cursors::new(plan, streams, origin.iteration, from), None);
        if kind != Kind::Once {
            plan.weight = Weight::EACH_STEP;
            let (block, params) = plan.open(if kind == Kind::Main { "main" } else { "masked" }, &cursors.args(&states));
            cursors.take(plan, &params, &mut states);
            header = Some(block);
        }
        let position = cursors.counter;
        let origin = cursors.origin(plan, origin, position);
        step.origin = &origin;
        let count = if let Kind::Close(count) = kind { count } else { plan.lane_count(lanes, 1) };
        let next = plan.add(position, count);
        step.active = match kind {
            Kind::Main => None,
            Kind::Once => Some(Prefix { from: position, to }),
            Kind::Masked if !backward => Some(Prefix { from: position, to }),
            // Nothing may lie past the step's last lane.
            Kind::Masked | Kind::Close(_) => {
                let left = plan.sub(to, position);
                Some(Prefix { from, to: plan.binary(Op::UMin, left, count) })
            }
        };
        step.first = match (backward, kind) {
            (false, _) => position,
            (true, Kind::Main) => plan.add_constant(next, -1),
            (true, Kind::Once) => plan.add_constant(to, -1),
            (true, Kind::Masked | Kind::Close(_)) => {
                let end = plan.binary(Op::UMin, next, to);
                plan.add_constant(end, -1)
            }
        };
        states = Widener::new(plan, self.target, region, step, states).run();
        if let Some(header) = header {
            let again = plan.compare(if kind == Kind::Main { IntPredicate::NE } else { IntPredicate::ULT }, next, to);
            cursors.advance(plan, count, next);
            plan.weight = Weight::ONCE;
            plan.leave_if(again, Odds::Unknown, Edge::to(header, cursors.args(&states)), "done");
        }
        states
    }

    /// Leaves the plan after `done` iterations.
    pub fn leave(&self, plan: &mut PlanBuilder, goal: Goal, done: NodeId, values: &[NodeId], exited: Option<NodeId>) {
        let region = &self.body.region;
        let mut known: Vec<_> = region.carried.iter().map(|carried| carried.phi).zip(values.iter().copied()).collect();
        let iteration = plan.make(Op::Iteration, Ty::I64, &[]);
        known.push((iteration, done));
        known.extend(self.prepared.ending.map(|ending| ending.exited).zip(exited));
        let redo: Vec<_> = region.redo.iter().map(|&condition| plan.substitute(condition, &known)).collect();
        let redo = plan.any_of(redo);
        plan.leave_if(redo, Odds::Rarely, Edge::FALLBACK, "exact");
        for &store in &region.deferred {
            let [address, written, value] =
                [0, 1, 2].map(|index| plan.arg(store, index)).map(|arg| plan.substitute(arg, &known));
            let (mem, always, [write, rest]) =
                (plan.mem(store).clone(), plan.bool(true), ["write", "written"].map(|name| plan.block(name, &[])));
            plan.branch(written, Odds::Unknown, Edge::to(write, []), Edge::to(rest, []));
            plan.enter(write);
            let anchor = plan.anchor();
            plan.store(&mem, anchor, value, address, always);
            plan.jump(Edge::to(rest, []));
            plan.enter(rest);
        }
        let wanted = if goal == Goal::Finish { &region.results } else { &region.header };
        // What an exit's values need from memory is loaded again. If no exit was taken, any iteration that ran will do.
        let ran_out = exited.filter(|_| self.prepared.ending.is_some_and(|ending| ending.counts_last));
        let before = plan.add_constant(done, -1);
        let last = [(iteration, ran_out.map_or(done, |exited| plan.select(exited, done, before)))];
        for load in plan.variant_cone(wanted.clone()) {
            if let Op::Load(_) = plan.op(load) {
                let (address, mem, ty) = (plan.arg(load, 0), plan.mem(load).clone(), plan.ty(load));
                let (address, anchor, always) = (plan.substitute(address, &last), plan.anchor(), plan.bool(true));
                known.push((load, plan.load(&mem, anchor, ty, address, always)));
            }
        }
        let args = wanted.iter().map(|&value| plan.substitute(value, &known)).collect();
        plan.jump(Edge { to: goal, args });
    }

    /// Takes `otherwise` unless steps of this many iterations are sound.
    fn check(&self, plan: &mut PlanBuilder, iterations: NodeId, more: Option<NodeId>, otherwise: Edge) {
        let mut hazards = self.prepared.hazards.clone();
        hazards.extend(self.prepared.dependences.overlaps.hazards(plan, iterations, self.prepared.trips));
        // A check may be computed from an address that is poison because no iteration uses it.
        let hazard = plan.any_of(hazards.into_iter().chain(more));
        let hazard = plan.freeze(hazard);
        plan.leave_if(hazard, Odds::Rarely, otherwise, "checked");
    }

    fn starts(&self) -> Vec<NodeId> {
        self.body.region.carried.iter().map(|carried| carried.start).collect()
    }

    /// Takes `otherwise` unless steps of these sizes are sound. Returns the carried values.
    pub fn guard(&self, plan: &mut PlanBuilder, sizes: &[Lanes], otherwise: Edge) -> Vec<NodeId> {
        let (target, each) = (self.target, self.body.lanes_each);
        // The checks count iterations, and are made for the largest step.
        let largest = |scalable| {
            sizes.iter().filter(|lanes| lanes.scalable == scalable).map(|lanes| lanes.count.div_ceil(each)).max()
        };
        let (fixed, scalable) = (largest(false).map(Lanes::fixed), largest(true).map(Lanes::scalable));
        let covered =
            |fixed: &Lanes| scalable.is_some_and(|scalable| target.at_least(scalable) >= target.at_least(*fixed));
        let counts: Vec<_> = fixed
            .filter(|fixed| !covered(fixed))
            .into_iter()
            .chain(scalable)
            .map(|lanes| plan.lane_count(lanes, 1))
            .collect();
        let iterations = plan.fold_tree(Op::UMax, Default::default(), &counts);
        let most = self.prepared.dependences.most_lanes;
        let too_many = scalable
            .filter(|&lanes| target.at_most(lanes) > most)
            .map(|_| plan.compare_with(IntPredicate::UGT, iterations, most as i64));
        self.check(plan, iterations, too_many, otherwise);
        self.starts()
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
