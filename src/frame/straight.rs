//! The frame for straight-line code: one step, whose lanes are matching scalar computations.

use super::baseline::MISPREDICTED;
use crate::cost::{self, Table, Usage};
use crate::ir::{Edge, Goal, Graph, Lanes, NodeId, Odds, Op, Plan, PlanBuilder, Region, Schedule, Set};
use crate::lift::{BlockLifter, Fork};
use crate::llvm::{Loop, Value};
use crate::rewrite;
use crate::target::{REGISTER_BITS, Target};
use crate::widen::{Lookahead, Origin, Partial, Prefix, Step, Widener, reset_faults};

/// A region, and how many lanes it has.
pub struct Bundle {
    pub region: Region,
    pub count: usize,
}

impl Bundle {
    pub fn new(graph: &mut Graph, target: &Target, mut region: Region, count: usize) -> Bundle {
        crate::pack::add_loads(graph, &mut region);
        if let Some(complex) =
            rewrite::fuse_complex(graph, &region).filter(|_| target.complex && count.is_multiple_of(2))
        {
            region = complex;
        }
        rewrite::fuse_patterns(graph, &mut region, target);
        rewrite::narrow(graph, &mut region);
        Bundle { region, count }
    }

    /// Enough lanes for whole registers of the narrowest values, or else a power of two.
    fn lanes(&self, graph: &Graph) -> Lanes {
        let widths = graph.variant_cone(self.region.work()).into_iter().map(|node| graph.bits(node));
        let most = REGISTER_BITS / widths.filter(|&bits| bits >= 8).min().unwrap_or(32).min(64);
        let count = self.count as u32;
        Lanes::fixed(count.next_power_of_two().min(count.next_multiple_of(most)))
    }

    fn step<'a>(&self, plan: &mut PlanBuilder, origin: &'a Origin) -> Step<'a> {
        let (zero, lanes) = (origin.iteration, self.lanes(plan));
        let active =
            (lanes.count as usize > self.count).then(|| Prefix { from: zero, to: plan.index(self.count as i64) });
        Step { lanes, layout: Default::default(), origin, first: zero, backward: false, active, more_follows: false }
    }

    /// Tests the region's exits. Lanes past the count may leave too.
    pub fn look_ahead(&self, plan: &mut PlanBuilder, target: &Target) -> Lookahead {
        let origin = Origin::at(plan.index(0));
        let step = Step { active: None, ..self.step(plan, &origin) };
        reset_faults(plan);
        Widener::new(plan, target, &self.region, step, Vec::new()).look_ahead()
    }

    /// Returns what its reduction has gathered.
    pub fn widen(&self, plan: &mut PlanBuilder, target: &Target) -> Vec<Partial> {
        let origin = Origin::at(plan.index(0));
        let step = self.step(plan, &origin);
        let starts: Vec<_> = self.region.carried.iter().map(|carried| carried.start).collect();
        let states = Widener::new(plan, target, &self.region, step, Vec::new()).start(&starts, false);
        let mut widener = Widener::new(plan, target, &self.region, step, states);
        let states = widener.run();
        self.region.carried.iter().zip(&states).flat_map(|(carried, state)| widener.partials(carried, state)).collect()
    }
}

/// A plan for straight-line code, priced against the instructions that it makes dead.
pub struct Replacement {
    pub plan: Plan,
    pub dead: Set<Value>,
    /// Modelled cycles, when runs overlap and when one runs alone.
    pub throughput: [f32; 2],
    pub latency: [f32; 2],
}

/// Builds a plan that falls back if a hazard holds, and else finishes with what `work` returns.
pub fn build(graph: &mut Graph, hazards: &[NodeId], work: impl FnOnce(&mut PlanBuilder) -> Vec<NodeId>) -> Plan {
    let mut plan = PlanBuilder::new(graph);
    if !hazards.is_empty() {
        let hazard = plan.any_of(hazards.iter().copied());
        plan.leave_if(hazard, Odds::Rarely, Edge::FALLBACK, "checked");
    }
    let args = work(&mut plan);
    plan.jump(Edge { to: Goal::Finish, args });
    plan.finish()
}

/// Whether the plan can compute anew all that is not at hand: it would not repeat a scalar load, a call or a division.
pub fn is_self_contained(graph: &Graph, plan: &Plan) -> bool {
    let is_pure = |node: NodeId| match graph.op(node) {
        Op::EntryLoad(_) | Op::Input(_) => false,
        op => !op.is_division() || graph.signed_constant(graph.arg(node, 1)).is_some_and(|divisor| divisor > 0),
    };
    Schedule::new(graph, plan).nodes.iter().flatten().all(|&node| is_pure(node) || graph.at_hand(node).is_some())
}

impl Replacement {
    /// The plan takes the place of `replaced`. `around` is the loop that the block is in.
    pub fn price(
        lifter: &BlockLifter,
        target: &Target,
        plan: Plan,
        replaced: &[Value],
        around: Option<Loop>,
    ) -> Option<Replacement> {
        /// What is computed before a loop counts this much for one of its iterations.
        const HOISTED: f32 = 0.05;
        let (graph, positions) = (&*lifter.values.graph, lifter.positions);
        let schedule = Schedule::new(graph, &plan);
        let mut changing = Set::default();
        for &node in schedule.order.iter().flat_map(|&block| &schedule.nodes[block]) {
            let inputs_change = match graph.at_hand(node) {
                Some(value) => around.is_none_or(|of| of.defines(value)),
                None => graph.op(node).mem().is_some() || graph.args(node).iter().any(|arg| changing.contains(arg)),
            };
            changing.extend((inputs_change || around.is_none()).then_some(node));
        }
        let price =
            cost::price_weighted(graph, target, &plan, |node| if changing.contains(&node) { 1.0 } else { HOISTED })?;

        let kept: Set<_> = schedule.nodes.iter().flatten().filter_map(|&node| graph.at_hand(node)).collect();
        let mut dead: Set<_> = replaced.iter().copied().collect();
        let mut candidates: Vec<_> =
            lifter.operations.keys().filter_map(|&value| Some((positions.get(value)?, value))).collect();
        candidates.sort_unstable_by_key(|&(position, _)| std::cmp::Reverse(position));
        for &(_, value) in &candidates {
            // A store has no users, but goes only if it is replaced.
            let op = graph.op(lifter.operations[&value]);
            let removable = op != Op::Input(value) && !matches!(op, Op::Store(_));
            if removable && !kept.contains(&value) && value.users().all(|user| dead.contains(&user)) {
                dead.insert(value);
                // A branch goes with the last value that it chooses.
                let is_idle =
                    |fork: &&Fork| value.block() == Some(fork.join) && fork.join.phis().all(|phi| dead.contains(&phi));
                let idle = positions.forks.iter().find(is_idle);
                dead.extend(
                    idle.iter().flat_map(|fork| fork.arms.iter().chain([&fork.head])).map(|block| block.terminator()),
                );
            }
        }
        let mut nodes: Vec<_> = candidates
            .iter()
            .filter(|(_, value)| dead.contains(value))
            .map(|(_, value)| lifter.operations[value])
            .collect();
        nodes.sort_unstable();
        let table = Table::new(graph, target, &nodes).pricing_all();
        let usage_of = |node| table.usage(node).unwrap_or_default();
        let scalar = nodes.iter().fold(Usage::FREE, |sum, &node| sum + usage_of(node)).cycles(target);
        let branches = positions.forks.iter().filter(|fork| dead.contains(&fork.head.terminator())).count();
        let scalar = scalar + branches as f32 * MISPREDICTED * cost::MISPREDICTION;
        // The back end rebalances a chain of one associative operation, unless it has folded more into them.
        let balanced = |node| {
            let plain = |&arg: &NodeId| graph.op(arg) == graph.op(node) || graph.op(arg).mem().is_some();
            if graph.op(node).is_associative() && graph.args(node).iter().all(plain) { 0.4 } else { 1.0 }
        };
        let chain = cost::longest_chain(graph, &nodes, None, |node| usage_of(node).latency * balanced(node))
            .into_values()
            .fold(0.0, f32::max);
        let alone = |latency: f32, throughput: f32| latency.max(throughput + 4.0) + 0.3 * throughput.min(latency);
        log::trace!("scalar {scalar:.1} cycles with a chain of {chain:.1}, against {price:?}");
        Some(Replacement {
            plan,
            dead,
            throughput: [scalar, price.once],
            latency: [alone(chain, scalar), alone(price.latency, price.once)],
        })
    }

    /// Modelled cycles. In a loop, latency mostly hides behind the next iteration.
    pub fn saving(&self, in_loop: bool) -> f32 {
        let saved = |[before, after]: [f32; 2]| before - after;
        saved(self.throughput) + saved(self.latency) * if in_loop { 0.05 } else { 0.2 }
    }

    pub fn gain(&self) -> f32 {
        (1.0 + self.throughput[0]) / (1.0 + self.throughput[1])
    }

    pub fn pays(&self, in_loop: bool) -> bool {
        // Far fewer instructions leave the core room to start on what follows.
        let delay = if in_loop {
            1.8
        } else if self.gain() >= 2.0 {
            1.2
        } else {
            1.1
        };
        self.gain() >= 1.15 && self.latency[1] <= 1.0 + self.latency[0] * delay
    }
}
