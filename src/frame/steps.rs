//! Runs a region for one step of lanes, or for a loop of such steps.

use super::Prepared;
use super::cursors::{Cursors, Stream};
use crate::analysis::{Address, Dependences};
use crate::ir::{Edge, Graph, Idiom, IntPredicate, Lanes, NodeId, Odds, Op, PlanBuilder, Region, Weight};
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

pub struct Frame<'a> {
    pub target: &'a Target,
    pub prepared: &'a Prepared,
    pub body: &'a Body,
}

impl Frame<'_> {
    /// Whether later lanes should hold earlier iterations, which saves reversing them.
    pub fn runs_backward(&self, graph: &Graph) -> bool {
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

    pub fn run_steps(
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
}
