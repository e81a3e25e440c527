//! Lifts straight-line code, as far as it is asked for. Every node stays at hand as the LLVM value that it came from.

use super::Fork;
use super::values::{Meaning, Values, meaning};
use crate::analysis::{Algebra, base_and_offset, root_of};
use crate::ir::{Graph, Map, Mem, NodeId, Op};
use crate::llvm::{Analyses, Block, Opcode, Value};

/// The order of a block's instructions.
pub struct Positions {
    pub block: Block,
    pub instructions: Vec<Value>,
    numbers: Map<Value, usize>,
    /// Those that touch memory, or that may not return.
    pub effects: Vec<usize>,
    /// The branches on the way, which count as selects.
    pub forks: Vec<Fork>,
}

impl Positions {
    pub fn of(block: Block) -> Positions {
        Positions::along(&[block])
    }

    /// Also reads on through the branches that only choose between values.
    pub fn through_forks(block: Block) -> Positions {
        let forks = Fork::all_from(block);
        let rest = forks.iter().flat_map(|fork| fork.arms.iter().copied().chain([fork.join]));
        let along = Positions::along(&[block].into_iter().chain(rest).collect::<Vec<_>>());
        Positions { forks, ..along }
    }

    /// Reads blocks that follow each other as one.
    pub fn along(blocks: &[Block]) -> Positions {
        let (block, instructions): (_, Vec<_>) =
            (blocks[0], blocks.iter().flat_map(|block| block.instructions()).collect());
        let has_effect =
            |&number: &usize| instructions[number].touches_memory() || !instructions[number].always_continues();
        let effects = (0..instructions.len() - 1).filter(has_effect).collect();
        Positions {
            block,
            numbers: instructions.iter().copied().zip(0..).collect(),
            instructions,
            effects,
            forks: Vec::new(),
        }
    }

    /// `None` for a value from elsewhere.
    pub fn get(&self, value: Value) -> Option<usize> {
        self.numbers.get(&value).copied()
    }

    /// The instructions with effects that lie strictly between two positions.
    pub fn effects_between(&self, after: usize, before: usize) -> impl Iterator<Item = Value> {
        let start = self.effects.partition_point(|&number| number <= after);
        self.effects[start..]
            .iter()
            .take_while(move |&&number| number < before)
            .map(|&number| self.instructions[number])
    }
}

pub struct BlockLifter<'a> {
    pub values: Values<'a>,
    pub positions: &'a Positions,
    algebra: Algebra,
    /// The operation that each lifted instruction is.
    pub operations: Map<Value, NodeId>,
}

impl<'a> BlockLifter<'a> {
    pub fn new(analyses: &'a Analyses, graph: &'a mut Graph, positions: &'a Positions) -> Self {
        let values = Values { analyses, graph, within: None, known: Map::default() };
        BlockLifter { values, positions, algebra: Algebra::default(), operations: Map::default() }
    }

    /// A pointer as a base and a constant offset. Pointers with equal bases are a known distance apart.
    pub fn place(&mut self, pointer: Value) -> (NodeId, i64) {
        let address = self.lift(pointer);
        let graph = &mut *self.values.graph;
        let address = self.algebra.read(graph, address).build_address(graph, root_of(graph, address));
        base_and_offset(graph, address)
    }

    /// A plain load becomes an [`Op::EntryLoad`], and what has no lane-wise form an input. The type must be known.
    pub fn lift(&mut self, value: Value) -> NodeId {
        if let Some(&node) = self.values.known.get(&value) {
            return node;
        }
        if self.positions.get(value).is_none() {
            return self.values.get(value);
        }
        let ty = value.ty().expect("a checked type");
        let node = match meaning(value) {
            Ok(Meaning::Load) => {
                let (base, offset) = self.place(value.operand(0));
                let graph = &mut *self.values.graph;
                let mem = graph.new_mem(Mem {
                    alignment: value.alignment(),
                    origins: vec![value],
                    certain: true,
                    order: None,
                    anchor: None,
                });
                let address = graph.offset_by(base, offset);
                graph.source = Some(value);
                Some(graph.make(Op::EntryLoad(mem), ty, &[address]))
            }
            Ok(meaning @ (Meaning::Plain(..) | Meaning::Address)) => {
                let count = if let Meaning::Plain(_, count) = meaning { count } else { usize::MAX };
                for operand in value.operands().take(count) {
                    self.lift(operand);
                }
                self.values.graph.source = Some(value);
                self.values.compute(value, &meaning, 0)
            }
            Ok(Meaning::Phi)
                if let Some(fork) = self.positions.forks.iter().find(|fork| value.block() == Some(fork.join)) =>
            {
                let args: Vec<_> = fork.choice(value).into_iter().map(|operand| self.lift(operand)).collect();
                self.values.graph.source = Some(value);
                Some(self.values.graph.select(args[0], args[1], args[2]))
            }
            _ if value.is(Opcode::ExtractElement) && value.operand(0).ty().is_some() => {
                let lane = value
                    .operand(1)
                    .constant_bits()
                    .filter(|&lane| value.operand(0).ty().is_some_and(|ty| lane < ty.count().into()));
                lane.map(|lane| {
                    let (vector, lane) = (self.values.opaque(value.operand(0)), self.values.graph.index(lane as i64));
                    self.values.graph.extract(vector, lane)
                })
            }
            _ => None,
        };
        let node = node.unwrap_or_else(|| self.values.opaque(value));
        // What an arm computes is not there after the join.
        if !self.positions.forks.iter().any(|fork| value.block().is_some_and(|block| fork.arms.contains(&block))) {
            self.values.graph.set_at_hand(node, value);
        }
        self.values.known.insert(value, node);
        self.operations.insert(value, node);
        node
    }
}
