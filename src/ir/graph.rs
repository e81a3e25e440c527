//! An append-only arena of operations. Equal nodes are one node, and operands come before their users.

use super::op::ListId;
use super::{Anchor, Flags, Map, MemId, Op, Range, Set, Ty};
use crate::llvm::Value;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct NodeId(u32);

pub type Args = SmallVec<[NodeId; 4]>;

/// How a region's value differs between the lanes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Shape {
    /// Known where the plan starts.
    Invariant,
    /// The same in all lanes, but computed on the way.
    Uniform,
    Varying,
}

/// What is known of one memory access.
#[derive(Clone, Debug)]
pub struct Mem {
    pub alignment: u32,
    /// The loads or stores that it stands for.
    pub origins: Vec<Value>,
    /// Whether every iteration that starts gets here.
    pub certain: bool,
    /// The element of each iteration, if the lanes are not in the order of the iterations. It may then meet only the
    /// accesses with the same address and order.
    pub order: Option<ListId>,
    /// Its place, if it belongs to a plan.
    pub anchor: Option<Anchor>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    op: Op,
    ty: Ty,
    flags: Flags,
    args: Args,
}

#[derive(Clone)]
struct Facts {
    shape: Shape,
    range: Range,
    source: Option<Value>,
}

#[derive(Clone, Default)]
pub struct Graph {
    nodes: IndexSet<Node, FxBuildHasher>,
    facts: Vec<Facts>,
    lists: IndexSet<Vec<Option<u64>>, FxBuildHasher>,
    mems: Vec<Mem>,
    /// Nodes that LLVM values outside the region compute already.
    at_hand: Map<NodeId, Value>,
    /// The instruction whose source location new nodes get.
    pub source: Option<Value>,
}

impl Graph {
    fn get(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    pub fn op(&self, node: NodeId) -> Op {
        self.get(node).op
    }

    pub fn ty(&self, node: NodeId) -> Ty {
        self.get(node).ty
    }

    pub fn bits(&self, node: NodeId) -> u32 {
        self.ty(node).bits()
    }

    pub fn flags(&self, node: NodeId) -> Flags {
        self.get(node).flags
    }

    pub fn args(&self, node: NodeId) -> &[NodeId] {
        &self.get(node).args
    }

    /// For use while the graph grows.
    pub fn owned_args(&self, node: NodeId) -> Args {
        Args::from_slice(self.args(node))
    }

    pub fn arg(&self, node: NodeId, index: usize) -> NodeId {
        self.args(node)[index]
    }

    /// The operands of `node`, if it is an `op`.
    pub fn matching<const N: usize>(&self, node: NodeId, op: Op) -> Option<[NodeId; N]> {
        if self.op(node) == op { self.args(node).try_into().ok() } else { None }
    }

    /// The first operand of an `op` whose second is a constant.
    pub fn with_constant(&self, node: NodeId, op: Op) -> Option<(NodeId, u64)> {
        let [value, constant] = self.matching(node, op)?;
        Some((value, self.constant(constant)?))
    }

    pub fn constant(&self, node: NodeId) -> Option<u64> {
        if let Op::Const(bits) = self.op(node) { Some(bits) } else { None }
    }

    pub fn signed_constant(&self, node: NodeId) -> Option<i64> {
        let unused = 64u32.checked_sub(self.bits(node))?;
        Some((self.constant(node)? << unused) as i64 >> unused)
    }

    pub fn is_true(&self, node: NodeId) -> bool {
        self.constant(node) == Some(1)
    }

    pub fn is_zero(&self, node: NodeId) -> bool {
        self.constant(node) == Some(0)
    }

    pub fn shape(&self, node: NodeId) -> Shape {
        self.facts[node.0 as usize].shape
    }

    pub fn varies(&self, node: NodeId) -> bool {
        self.shape(node) == Shape::Varying
    }

    pub fn is_invariant(&self, node: NodeId) -> bool {
        self.shape(node) == Shape::Invariant
    }

    /// Of a scalar integer, in active lanes.
    pub fn range(&self, node: NodeId) -> Range {
        self.facts[node.0 as usize].range
    }

    /// Records a proven range. Nodes that exist already do not learn of it.
    pub fn refine(&mut self, node: NodeId, range: Range) {
        let known = &mut self.facts[node.0 as usize].range;
        if range.span() < known.span() {
            *known = range;
        }
    }

    /// Nodes that exist already keep theirs.
    pub fn redefine_range(&mut self, node: NodeId, range: Range) {
        self.facts[node.0 as usize].range = range;
    }

    pub fn source_of(&self, node: NodeId) -> Option<Value> {
        self.facts[node.0 as usize].source
    }

    pub fn at_hand(&self, node: NodeId) -> Option<Value> {
        if let Op::Input(value) = self.op(node) { Some(value) } else { self.at_hand.get(&node).copied() }
    }

    pub fn set_at_hand(&mut self, node: NodeId, value: Value) {
        if !self.args(node).is_empty() {
            self.at_hand.entry(node).or_insert(value);
        }
    }

    /// Makes plans compute these values anew. Returns what [`Graph::restore_at_hand`] needs.
    pub fn hide_at_hand(&mut self, hidden: impl Fn(Value) -> bool) -> Vec<(NodeId, Value)> {
        self.at_hand.extract_if(|_, value| hidden(*value)).collect()
    }

    pub fn restore_at_hand(&mut self, hidden: Vec<(NodeId, Value)>) {
        self.at_hand.extend(hidden);
    }

    pub fn list(&self, list: ListId) -> &[Option<u64>] {
        &self.lists[list.0 as usize]
    }

    pub fn intern(&mut self, list: impl IntoIterator<Item = Option<u64>>) -> ListId {
        ListId(self.lists.insert_full(list.into_iter().collect()).0 as u32)
    }

    pub fn mem(&self, node: NodeId) -> &Mem {
        &self.mems[self.op(node).mem().expect("a memory access").0 as usize]
    }

    pub fn new_mem(&mut self, mem: Mem) -> MemId {
        self.mems.push(mem);
        MemId(self.mems.len() as u32 - 1)
    }

    /// A new node of an operation that takes a number only to be distinct.
    pub fn fresh(&mut self, op: fn(u32) -> Op, ty: Ty) -> NodeId {
        self.make(op(self.nodes.len() as u32), ty, &[])
    }

    pub fn make(&mut self, op: Op, ty: Ty, args: &[NodeId]) -> NodeId {
        self.make_flagged(op, ty, Flags::NONE, args)
    }

    pub fn make_flagged(&mut self, op: Op, ty: Ty, flags: Flags, args: &[NodeId]) -> NodeId {
        let mut args = Args::from_slice(args);
        if op.is_commutative() && self.constant(args[0]).is_some() {
            args.swap(0, 1);
        }
        // Nothing is known of such values, not even that two of them are equal.
        let is_decided = op == Op::Select && self.constant(args[0]).is_some();
        if !is_decided && args.iter().any(|&arg| self.op(arg) == Op::Unsupported) {
            return self.unsupported(ty);
        }
        if let Some(simpler) = self.fold(op, ty, flags, &args) {
            return simpler;
        }
        let (index, is_new) = self.nodes.insert_full(Node { op, ty, flags, args });
        let node = NodeId(index as u32);
        if is_new {
            let own = match op {
                Op::Phi(_)
                | Op::Iteration
                | Op::Below
                | Op::Tally(_)
                | Op::Divisor(_)
                | Op::PerLane
                | Op::Pick(_)
                | Op::Held(_) => Shape::Varying,
                Op::Load(_) | Op::Store(_) | Op::Counter(_) | Op::Last(_) => Shape::Uniform,
                _ => Shape::Invariant,
            };
            let shape = self.args(node).iter().map(|&arg| self.shape(arg)).fold(own, Shape::max);
            self.facts.push(Facts { shape, range: Range::of(self, node), source: self.source });
        }
        node
    }

    /// The node that is like another but for its operation, if it has been made.
    pub(super) fn existing(&self, op: Op, like: NodeId) -> Option<NodeId> {
        self.nodes.get_index_of(&Node { op, ..self.get(like).clone() }).map(|index| NodeId(index as u32))
    }

    /// `node` with other operands. Its wrap flags stay, so they must have the same values.
    pub fn remake(&mut self, node: NodeId, args: &[NodeId]) -> NodeId {
        if args == self.args(node) {
            node
        } else {
            self.make_flagged(self.op(node), self.ty(node), self.flags(node), args)
        }
    }

    /// All that `roots` are computed from, operands first. `enter` says which nodes to take.
    pub fn cone(&self, roots: impl IntoIterator<Item = NodeId>, enter: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let (mut seen, mut found) = (Set::default(), Vec::new());
        let mut waiting: Vec<_> = roots.into_iter().collect();
        while let Some(node) = waiting.pop() {
            if seen.insert(node) && enter(node) {
                found.push(node);
                waiting.extend(self.args(node));
            }
        }
        found.sort_unstable();
        found
    }

    /// The part of the cone of `roots` that is not invariant.
    pub fn variant_cone(&self, roots: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        self.cone(roots, |node| !self.is_invariant(node))
    }

    /// The part of the cone of `roots` that is computed from `sources`, with those.
    pub fn dependents(&self, roots: impl IntoIterator<Item = NodeId>, sources: &[NodeId]) -> Set<NodeId> {
        let mut found: Set<_> = sources.iter().copied().collect();
        for node in self.variant_cone(roots) {
            found.extend(self.args(node).iter().any(|arg| found.contains(arg)).then_some(node));
        }
        found
    }

    /// Whether the number of the iteration is all that `node` needs, beyond invariants.
    pub fn follows_counter(&self, node: NodeId) -> bool {
        let opaque =
            |op| matches!(op, Op::Phi(_) | Op::Load(_) | Op::Last(_) | Op::Divisor(_) | Op::Tally(_) | Op::Counter(_));
        !self.variant_cone([node]).into_iter().any(|part| opaque(self.op(part)))
    }

    /// Rebuilds `node` bottom-up: `replacements` are put in first, and `visit` may replace each node that results.
    pub fn map(
        &mut self,
        node: NodeId,
        replacements: &Map<NodeId, NodeId>,
        done: &mut Map<NodeId, NodeId>,
        visit: &mut impl FnMut(&mut Graph, NodeId) -> Option<NodeId>,
    ) -> NodeId {
        if let Some(&mapped) = done.get(&node) {
            return mapped;
        }
        let mapped = if let Some(&replacement) = replacements.get(&node) {
            self.map(replacement, replacements, done, visit)
        } else if let Op::EntryLoad(_) = self.op(node) {
            // It is made before any check, so no assumption may reach its address.
            node
        } else {
            let args: Args =
                self.owned_args(node).iter().map(|&arg| self.map(arg, replacements, done, visit)).collect();
            self.source = self.source_of(node).or(self.source);
            let remade = self.remake(node, &args);
            visit(self, remade).unwrap_or(remade)
        };
        done.insert(node, mapped);
        mapped
    }

    /// `node` with `values` in place of their keys, and without the wrap flags that held for the old ones.
    pub fn substitute(&mut self, node: NodeId, values: &[(NodeId, NodeId)]) -> NodeId {
        self.map(node, &Map::default(), &mut values.iter().copied().collect(), &mut |graph, node| {
            if graph.at_hand(node).is_some() {
                return None;
            }
            if let Some([start, step, counter]) = graph.matching(node, Op::Induction)
                && !matches!(graph.op(counter), Op::Iteration | Op::Counter(_) | Op::Tally(_))
            {
                return Some(graph.advance(start, step, counter));
            }
            let flags = graph.flags(node).without(Flags::NO_WRAP);
            Some(graph.make_flagged(graph.op(node), graph.ty(node), flags, &graph.owned_args(node)))
        })
    }

    /// `node` where it is known that all of `conditions` hold, or that none does.
    pub fn assuming(&mut self, node: NodeId, conditions: &[NodeId], holds: bool) -> NodeId {
        let both_ways = |&condition: &NodeId| [(condition, self.bool(holds)), (self.not(condition), self.bool(!holds))];
        let mut known: Map<_, _> = conditions.iter().flat_map(both_ways).collect();
        self.map(node, &Map::default(), &mut known, &mut |_, _| None)
    }

    /// One line for each node that `roots` are computed from.
    pub fn describe(&self, roots: impl IntoIterator<Item = NodeId>) -> String {
        self.cone(roots, |_| true).into_iter().map(|node| self.describe_node(node) + "\n").collect()
    }

    pub fn describe_node(&self, node: NodeId) -> String {
        let args: Vec<_> = self.args(node).iter().map(|arg| arg.0).collect();
        format!("  {} = {:?} {args:?}: {} x {:?}", node.0, self.op(node), self.ty(node).count(), self.ty(node).elem)
    }
}
