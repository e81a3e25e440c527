//! The one model that prices code: the scalar loop and every plan for it, operation by operation.
//!
//! A block takes as long as its busiest pipe, or as the longest chain that it hands to its own next run. A plan with an
//! operation that the target lacks has no price, so pricing is also the test of legality.

mod table;
mod usage;

use crate::ir::{BlockId, End, Graph, Intrinsic, Map, NodeId, Op, Plan, Schedule, Set, map_for};
use crate::target::Target;
pub use table::Table;
pub use usage::Usage;

/// What a mispredicted branch costs.
pub const MISPREDICTION: f32 = 12.0;

const VECTOR_REGISTERS: usize = 32;
/// Those that can govern an operation, less one with all lanes on.
const PREDICATE_REGISTERS: usize = 7;

/// Modelled cycles.
#[derive(Clone, Copy, Default, Debug)]
pub struct Price {
    pub once: f32,
    pub each_step: f32,
    /// The longest chain through the blocks that run once.
    pub latency: f32,
    pub instructions: f32,
    pub instructions_each_step: f32,
}

pub fn price(graph: &Graph, target: &Target, plan: &Plan) -> Option<Price> {
    price_weighted(graph, target, plan, |_| 1.0)
}

/// Each node counts as often as `times` says.
pub fn price_weighted(graph: &Graph, target: &Target, plan: &Plan, times: impl Fn(NodeId) -> f32) -> Option<Price> {
    let schedule = Schedule::new(graph, plan);
    let nodes: Vec<_> = schedule.order.iter().flat_map(|&block| &schedule.nodes[block]).copied().collect();
    let table = Table::new(graph, target, &nodes);
    let (mut price, mut once, mut latencies) = (Price::default(), Usage::default(), map_for(nodes.len()));
    for &block in &schedule.order {
        let mut usage = Usage::default();
        for &node in &schedule.nodes[block] {
            let is_made = graph.at_hand(node).is_some() || !graph.op(node).is_for_regions();
            let cost = table.usage(node).filter(|_| is_made).or_else(|| {
                log::trace!("no instruction for {}", graph.describe_node(node));
                None
            })?;
            latencies.insert(node, cost.latency * times(node));
            usage += cost * times(node);
        }
        if let End::Branch { .. } = plan.end(block) {
            usage += Usage::BRANCH;
        }
        price.instructions += usage.instructions;
        let weight = plan.blocks[block].weight;
        if schedule.depth[block] == 0 && !weight.each_step {
            // With too many predicates the function needs a stack frame, on every path.
            let is_mask = |&&node: &&NodeId| graph.op(node) == Op::Call(Intrinsic::LaneMask);
            let spills = schedule.nodes[block].iter().filter(is_mask).count() > PREDICATE_REGISTERS
                && most_live(graph, plan, &schedule, block, true) > PREDICATE_REGISTERS;
            once += usage * weight.times + Usage::SPILL * if spills { 6.0 } else { 0.0 };
            continue;
        }
        // A predicate can wait in one of the eight that cannot govern.
        for (predicates, registers, share) in [(false, VECTOR_REGISTERS, 1.0), (true, PREDICATE_REGISTERS, 0.4)] {
            usage += Usage::SPILL
                * (share * most_live(graph, plan, &schedule, block, predicates).saturating_sub(registers) as f32);
        }
        price.instructions_each_step += if weight.each_step { weight.times * usage.instructions } else { 0.0 };
        let carried = carried_latency(graph, plan, &schedule, block, &latencies);
        *if weight.each_step { &mut price.each_step } else { &mut price.once } +=
            weight.times * usage.cycles(target).max(carried);
    }
    price.once += once.cycles(target);
    price.latency = longest_chain(graph, &nodes, None, |node| latencies[&node]).into_values().fold(0.0, f32::max);
    Some(price)
}

/// When each of `nodes` is ready, counted from `source`, or from the start if there is none.
pub fn longest_chain(
    graph: &Graph,
    nodes: &[NodeId],
    source: Option<NodeId>,
    latency: impl Fn(NodeId) -> f32,
) -> Map<NodeId, f32> {
    let mut ready: Map<NodeId, f32> = source.map_or_else(|| map_for(nodes.len()), |at| Map::from_iter([(at, 0.0)]));
    for &node in nodes.iter().filter(|&&node| Some(node) != source) {
        let early =
            |index| if table::accumulates(graph.op(node), index) { (latency(node) - 2.0).max(0.0) } else { 0.0 };
        let operands = graph
            .args(node)
            .iter()
            .enumerate()
            .filter_map(|(index, arg)| Some(ready.get(arg)? - early(index)))
            .reduce(f32::max);
        if let Some(start) = operands.or(source.is_none().then_some(0.0)) {
            ready.insert(node, start + latency(node));
        }
    }
    ready
}

fn carried_latency(
    graph: &Graph,
    plan: &Plan,
    schedule: &Schedule,
    block: BlockId,
    latencies: &Map<NodeId, f32>,
) -> f32 {
    let Some((_, edge)) = plan.inner_edges(block).find(|&(to, _)| to == block) else { return 0.0 };
    let cycle = |(index, next): (usize, NodeId)| {
        let param = plan.blocks[block].params[index];
        longest_chain(graph, &schedule.nodes[block], Some(param), |node| latencies[&node]).get(&next).copied()
    };
    schedule.needed_args(plan, edge).filter_map(cycle).fold(1.0, f32::max)
}

/// How many vector registers, or else predicates, a loop's block needs at once.
fn most_live(graph: &Graph, plan: &Plan, schedule: &Schedule, block: BlockId, predicates: bool) -> usize {
    let nodes = &schedule.nodes[block];
    let registers = |node: &NodeId| {
        let ty = graph.ty(*node);
        let is_view = matches!(graph.op(*node), Op::Poison | Op::Concat);
        if ty.is_vector() && !is_view && (ty.is_bool() && ty.is_scalable()) == predicates {
            ty.fields as usize
        } else {
            0
        }
    };
    let counts = |node: &NodeId| registers(node) > 0;
    let operands = |&node: &NodeId| graph.args(node).iter().copied().filter(counts);
    let mut live: Set<_> = nodes.iter().flat_map(operands).filter(|&arg| schedule.home(arg) != Some(block)).collect();
    let passed = plan.end(block).edges().iter().flat_map(|edge| schedule.needed_args(plan, edge));
    live.extend(passed.map(|(_, arg)| arg).filter(counts));
    let mut now: usize = live.iter().map(registers).sum();
    let mut most = now;
    for node in nodes.iter().rev() {
        now -= if live.remove(node) { registers(node) } else { 0 };
        now += operands(node).filter(|&arg| live.insert(arg)).map(|arg| registers(&arg)).sum::<usize>();
        most = most.max(now);
    }
    most
}
