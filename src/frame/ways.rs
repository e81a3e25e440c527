//! The ways into a loop's vector code, through its checks, and out of it again.

use super::steps::Frame;
use crate::ir::{Edge, Goal, IntPredicate, Lanes, NodeId, Odds, Op, PlanBuilder, Ty};

impl Frame<'_> {
    /// Takes `otherwise` unless steps of this many iterations are sound.
    pub fn check(&self, plan: &mut PlanBuilder, iterations: NodeId, more: Option<NodeId>, otherwise: Edge) {
        let mut hazards = self.prepared.hazards.clone();
        hazards.extend(self.prepared.dependences.overlaps.hazards(plan, iterations, self.prepared.trips));
        // A check may be computed from an address that is poison because no iteration uses it.
        let hazard = plan.any_of(hazards.into_iter().chain(more));
        let hazard = plan.freeze(hazard);
        plan.leave_if(hazard, Odds::Rarely, otherwise, "checked");
    }

    pub fn starts(&self) -> Vec<NodeId> {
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
}
