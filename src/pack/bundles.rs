//! The leaves of straight-line code: loads that can wait until the vector code runs, and any other scalars.

use super::matching::Leaves;
use crate::analysis::{Group, base_and_offset};
use crate::ir::{Graph, Item, Map, NodeId, Op, Region, Set};
use crate::lift::Positions;
use crate::llvm::{Analyses, Value};
use itertools::Itertools;

/// A load that more instructions than this may write before the vector code runs stays where it is.
const MOST_WRITERS: usize = 64;

/// Where the vector code will run.
pub struct Site<'a> {
    pub analyses: &'a Analyses,
    pub positions: &'a Positions,
    pub position: usize,
    /// The stores that the vector code replaces. Their conflicts with its loads are settled elsewhere.
    pub replaced: Set<Value>,
    /// The instructions before the site that may write memory, other than those.
    writers: Vec<usize>,
    can_wait: std::cell::RefCell<Map<Value, bool>>,
}

impl<'a> Site<'a> {
    pub fn new(analyses: &'a Analyses, positions: &'a Positions, position: usize, replaced: Set<Value>) -> Self {
        let writes = |&number: &usize| {
            let instruction = positions.instructions[number];
            !(instruction.is(crate::llvm::Opcode::Load) && instruction.is_plain_access()
                || replaced.contains(&instruction))
        };
        let writers =
            positions.effects.iter().copied().take_while(|&number| number < position).filter(writes).collect();
        Site { analyses, positions, position, replaced, writers, can_wait: Default::default() }
    }

    /// Whether the load gives the same value if it is made at the site.
    pub fn can_wait(&self, load: Value) -> bool {
        *self.can_wait.borrow_mut().entry(load).or_insert_with(|| {
            let from = self.positions.get(load).expect("a load of the block");
            let writers = &self.writers[self.writers.partition_point(|&number| number < from)..];
            writers.len() <= MOST_WRITERS
                && writers.iter().all(|&number| !self.analyses.effect_on(self.positions.instructions[number], load).1)
        })
    }
}

pub struct Scalars<'a> {
    pub site: &'a Site<'a>,
}

/// The base and offset of a lifted load.
pub fn place_of(graph: &Graph, node: NodeId) -> Option<(NodeId, i64)> {
    matches!(graph.op(node), Op::EntryLoad(_)).then(|| base_and_offset(graph, graph.arg(node, 0)))
}

impl Leaves for Scalars<'_> {
    fn place(&self, graph: &Graph, node: NodeId) -> Option<(NodeId, i64)> {
        let lane = || {
            graph.with_constant(node, Op::Extract).map(|(vector, lane)| (vector, lane as i64 * graph.ty(node).bytes()))
        };
        place_of(graph, node).or_else(lane)
    }

    fn leaf(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let ty = graph.ty(bundle[0]);
        let elsewhere = |&node: &NodeId| {
            graph.at_hand(node).is_some_and(|value| self.site.positions.get(value).is_none())
                || graph.constant(node).is_some()
        };
        if bundle.iter().all_equal() || bundle.iter().all(elsewhere) {
            return Some(graph.make(Op::PerLane, ty, bundle));
        }
        let waits = |&node: &NodeId| {
            place_of(graph, node).is_some() && graph.ty(node) == ty && self.site.can_wait(graph.mem(node).origins[0])
        };
        bundle.iter().all(waits).then_some(())?;
        let addresses: Vec<_> = bundle.iter().map(|&load| graph.arg(load, 0)).collect();
        let (mem, always) = (graph.new_mem(Group { members: bundle.to_vec() }.mem(graph)), graph.bool(true));
        let addresses = Some(graph.make(Op::PerLane, graph.ty(addresses[0]), &addresses))
            .filter(|&addresses| graph.varies(addresses))?;
        Some(graph.make(Op::Load(mem), ty, &[addresses, always]))
    }

    fn mismatch(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let ty = bundle.iter().map(|&node| graph.ty(node)).all_equal_value().ok()?;
        Some(graph.make(Op::PerLane, ty, bundle))
    }
}

/// Puts the loads that the region's work needs at the start of its body.
pub fn add_loads(graph: &Graph, region: &mut Region) {
    let loads = graph.variant_cone(region.work()).into_iter().filter(|&node| matches!(graph.op(node), Op::Load(_)));
    region.body.splice(..0, loads.map(Item::Access));
}
