//! The one place that changes LLVM's IR. It writes an approved plan out as it is, and cannot refuse.

mod block;
mod loops;
mod nodes;

pub use block::{emit_beside, emit_inline, emit_shortcut};
pub use loops::{LoopSite, emit_loop};

use crate::ir::{Edge, End, Goal, Graph, Map, NodeId, Odds, Plan, Schedule, Set};
use crate::llvm::{Block, Builder, Function, Loop, LoopProperty, Value};
use crate::target::Target;

const OURS: &str = "llvm.loop.lanewise.done";
const WANTED: &str = "llvm.loop.lanewise.remainder";

/// Keeps LLVM's vectorizer and unroller off a loop.
const FINISHED: [LoopProperty; 3] = [
    LoopProperty::Flag(OURS),
    LoopProperty::Number("llvm.loop.isvectorized", 1),
    LoopProperty::Flag("llvm.loop.unroll.disable"),
];

/// Whether the loop is one that we made, or the scalar one beside it.
pub fn is_ours(of: Loop) -> bool {
    of.property(OURS).is_some()
}

/// Asks LLVM's vectorizer to leave the loop's remainder rolled, and to mark it for [`is_claimed`].
pub fn claim_remainder(function: Function, of: Loop) {
    let [_, vectorized, rolled] = FINISHED;
    let (latch, remainder) =
        (of.latch().expect("canonical").terminator(), [LoopProperty::Flag(WANTED), vectorized, rolled]);
    Builder::new(function).tag_loop(
        latch,
        latch,
        &[LoopProperty::List("llvm.loop.vectorize.followup_epilogue", &remainder)],
        true,
    );
}

pub fn is_claimed(of: Loop) -> bool {
    of.property(WANTED).is_some() && !is_ours(of)
}

/// An edge out of the plan: the block that it comes from, and its arguments.
struct Departure {
    goal: Goal,
    from: Block,
    args: Vec<Value>,
}

struct Emitter<'a> {
    builder: Builder,
    graph: &'a Graph,
    values: Map<NodeId, Value>,
    /// Whether the accesses keep their alias scopes.
    scoped: bool,
    target: &'a Target,
    /// The instruction that the plan's branches take their source location and loop properties from.
    model: Value,
    /// The loads that a `freeze` must keep in their place.
    pinned: Set<NodeId>,
    /// The values that the plan reads in place of those that it was made for.
    renamed: Map<Value, Value>,
}

impl<'a> Emitter<'a> {
    fn new(function: Function, target: &'a Target, graph: &'a Graph, scoped: bool, model: Value) -> Self {
        Emitter {
            builder: Builder::new(function).with_vscale(target.avx512.then_some(target.core.vscale)),
            graph,
            values: Map::default(),
            scoped,
            target,
            model,
            pinned: Set::default(),
            renamed: Map::default(),
        }
    }

    fn schedule(&mut self, plan: &Plan) -> Schedule {
        let schedule = Schedule::new(self.graph, plan);
        self.pinned = nodes::loads_to_pin(self.graph, &schedule);
        schedule
    }

    /// Writes the plan's blocks in front of `before`. Returns its entry and the edges that go to `outside`.
    fn blocks(&mut self, plan: &Plan, before: Block, outside: impl Fn(Goal) -> Block) -> (Block, Vec<Departure>) {
        let schedule = self.schedule(plan);
        let new_block =
            |&block: &usize| (block, self.builder.new_block(before, &format!("lanewise.{}", plan.blocks[block].name)));
        let blocks: Map<_, _> = schedule.order.iter().map(new_block).collect();
        self.builder.locate(self.model);
        for &block in &schedule.order {
            self.builder.at_end(blocks[&block]);
            for &param in plan.blocks[block].params.iter().filter(|&&param| schedule.needs(param)) {
                self.values.insert(param, self.builder.phi(self.graph.ty(param)));
            }
        }
        let mut departures = Vec::new();
        for (position, &block) in schedule.order.iter().enumerate() {
            let from = blocks[&block];
            self.builder.at_end(from);
            schedule.nodes[block].iter().for_each(|&node| self.node(node));
            self.builder.locate(self.model);
            let mut follow = |edge: &Edge| {
                let args = schedule.needed_args(plan, edge).map(|(index, arg)| (index, self.values[&arg]));
                let Goal::Block(to) = edge.to else {
                    departures.push(Departure { goal: edge.to, from, args: args.map(|(_, arg)| arg).collect() });
                    return outside(edge.to);
                };
                args.for_each(|(index, arg)| self.values[&plan.blocks[to].params[index]].add_incoming(from, arg));
                blocks[&to]
            };
            let end = match plan.end(block) {
                End::Jump(edge) => self.builder.jump(follow(edge)),
                End::Branch { condition, odds, edges } => {
                    let weights = match odds {
                        Odds::Unknown => None,
                        Odds::Seldom => Some([1, 7]),
                        Odds::Rarely => Some([1, 2000]),
                    };
                    self.builder.branch(self.values[condition], follow(&edges[0]), follow(&edges[1]), weights)
                }
            };
            if plan.inner_edges(block).any(|(to, _)| schedule.order[..=position].contains(&to)) {
                self.builder.tag_loop(end, self.model, &FINISHED, false);
            }
        }
        (blocks[&schedule.order[0]], departures)
    }

    /// A phi at the end of `block` with one value for each departure.
    fn merge(&self, block: Block, like: Value, values: impl Iterator<Item = (Block, Value)>) -> Value {
        self.builder.at_end(block);
        let phi = self.builder.phi(like.ty().expect("a lifted value"));
        values.for_each(|(from, value)| phi.add_incoming(from, value));
        phi
    }
}
