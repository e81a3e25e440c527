//! The code that would be emitted: blocks with parameters. Only memory accesses have a place in them; the
//! [`super::Schedule`] places all other nodes, and drops what is not needed.

use super::{Graph, Intrinsic, Mem, MemId, NodeId, Op, Ty};
use std::ops::{Deref, DerefMut};

pub type BlockId = usize;

/// A block, and a rank among its memory accesses. Accesses of equal rank may come in any order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Anchor {
    pub block: BlockId,
    pub rank: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Goal {
    Block(BlockId),
    /// Nothing has been done, and the scalar code does it all.
    Fallback,
    /// The scalar code goes on; the arguments are the values of its header's phis.
    Resume,
    /// The work is done; the arguments are the region's results.
    Finish,
}

#[derive(Clone)]
pub struct Edge {
    pub to: Goal,
    pub args: Vec<NodeId>,
}

/// How often a branch's condition holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Odds {
    Unknown,
    Rarely,
    Seldom,
}

#[derive(Clone)]
pub enum End {
    Jump(Edge),
    Branch { condition: NodeId, odds: Odds, edges: [Edge; 2] },
}

impl End {
    pub fn edges(&self) -> &[Edge] {
        match self {
            End::Jump(edge) => std::slice::from_ref(edge),
            End::Branch { edges, .. } => edges,
        }
    }
}

/// How often a block is expected to run.
#[derive(Clone, Copy)]
pub struct Weight {
    pub times: f32,
    /// Whether that is for each step of the frame's loop, rather than once.
    pub each_step: bool,
}

impl Weight {
    pub const ONCE: Weight = Weight { times: 1.0, each_step: false };
    pub const EACH_STEP: Weight = Weight { times: 1.0, each_step: true };
}

pub struct Block {
    pub name: &'static str,
    pub params: Vec<NodeId>,
    /// What must run even if no value of it is used.
    pub effects: Vec<NodeId>,
    pub end: Option<End>,
    pub weight: Weight,
}

pub struct Plan {
    pub blocks: Vec<Block>,
    /// The entry first. Only a loop's last block jumps back, and its blocks lie together.
    pub order: Vec<BlockId>,
}

pub struct PlanBuilder<'a> {
    pub graph: &'a mut Graph,
    plan: Plan,
    rank: u32,
    /// The weight of the blocks that are entered from now on.
    pub weight: Weight,
}

impl Deref for PlanBuilder<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.graph
    }
}

impl DerefMut for PlanBuilder<'_> {
    fn deref_mut(&mut self) -> &mut Graph {
        self.graph
    }
}

impl Edge {
    pub const FALLBACK: Edge = Edge { to: Goal::Fallback, args: Vec::new() };

    pub fn to(block: BlockId, args: impl Into<Vec<NodeId>>) -> Edge {
        Edge { to: Goal::Block(block), args: args.into() }
    }
}

impl<'a> PlanBuilder<'a> {
    pub fn new(graph: &'a mut Graph) -> Self {
        let mut builder =
            PlanBuilder { graph, plan: Plan { blocks: Vec::new(), order: Vec::new() }, rank: 0, weight: Weight::ONCE };
        let entry = builder.block("entry", &[]);
        builder.enter(entry);
        builder
    }

    pub fn finish(self) -> Plan {
        self.plan
    }

    /// A new block, whose parameters have the types of `like`.
    pub fn block(&mut self, name: &'static str, like: &[NodeId]) -> BlockId {
        let params = like.iter().map(|&value| self.graph.fresh(Op::Phi, self.graph.ty(value))).collect();
        self.plan.blocks.push(Block { name, params, effects: Vec::new(), end: None, weight: Weight::ONCE });
        self.plan.blocks.len() - 1
    }

    /// Goes on building in `block`, and returns its parameters.
    pub fn enter(&mut self, block: BlockId) -> Vec<NodeId> {
        self.plan.order.push(block);
        self.plan.blocks[block].weight = self.weight;
        self.plan.blocks[block].params.clone()
    }

    /// Jumps to a new block and enters it.
    pub fn open(&mut self, name: &'static str, args: &[NodeId]) -> (BlockId, Vec<NodeId>) {
        let block = self.block(name, args);
        self.jump(Edge::to(block, args));
        (block, self.enter(block))
    }

    pub fn current(&self) -> BlockId {
        *self.plan.order.last().expect("the entry")
    }

    pub fn jump(&mut self, edge: Edge) {
        let block = self.current();
        self.plan.blocks[block].end = Some(End::Jump(edge));
    }

    pub fn branch(&mut self, condition: NodeId, odds: Odds, yes: Edge, no: Edge) {
        let block = self.current();
        self.plan.blocks[block].end = Some(match self.graph.constant(condition) {
            Some(holds) => End::Jump(if holds == 1 { yes } else { no }),
            None => End::Branch { condition, odds, edges: [yes, no] },
        });
    }

    /// Takes `edge` if the condition holds, and else goes on in a new block.
    pub fn leave_if(&mut self, condition: NodeId, odds: Odds, edge: Edge, name: &'static str) {
        let rest = self.block(name, &[]);
        self.branch(condition, odds, edge, Edge::to(rest, []));
        self.enter(rest);
    }

    /// A place after all accesses so far.
    pub fn anchor(&mut self) -> Anchor {
        self.rank += 1;
        Anchor { block: self.current(), rank: self.rank }
    }

    fn place(&mut self, mem: &Mem, anchor: Anchor) -> MemId {
        self.graph.new_mem(Mem { anchor: Some(anchor), ..mem.clone() })
    }

    pub fn load(&mut self, mem: &Mem, anchor: Anchor, ty: Ty, address: NodeId, mask: NodeId) -> NodeId {
        if self.graph.is_zero(mask) {
            return self.graph.int(ty, 0);
        }
        let mem = self.place(mem, anchor);
        self.graph.make(Op::Load(mem), ty, &[address, mask])
    }

    pub fn store(&mut self, mem: &Mem, anchor: Anchor, value: NodeId, address: NodeId, mask: NodeId) {
        if !self.graph.is_zero(mask) {
            let mem = self.place(mem, anchor);
            let store = self.graph.make(Op::Store(mem), Ty::VOID, &[address, mask, value]);
            self.plan.blocks[anchor.block].effects.push(store);
        }
    }

    /// Calls an intrinsic that touches memory. One without a result is always kept.
    pub fn effect(&mut self, intrinsic: Intrinsic, mem: &Mem, anchor: Anchor, ty: Ty, args: &[NodeId]) -> NodeId {
        let mem = self.place(mem, anchor);
        let call = self.graph.make(Op::Effect(intrinsic, mem), ty, args);
        if ty == Ty::VOID {
            self.plan.blocks[anchor.block].effects.push(call);
        }
        call
    }
}
