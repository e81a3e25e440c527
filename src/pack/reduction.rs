//! Takes a straight-line reduction apart: its operations, the values that may be reduced in lanes, and the extra
//! arguments from other blocks. The values are then grouped so that each group is likely to match.

use super::bundles::place_of;
use crate::ir::{Flags, Graph, IntPredicate, Map, NodeId, Op, PredicateExt};
use crate::lift::{BlockLifter, Meaning, Positions, meaning};
use crate::llvm::{Opcode, Value};
use indexmap::IndexMap;
use itertools::Itertools;
use std::fmt;
use std::hash::BuildHasher;

pub const FEWEST_TERMS: usize = 4;
pub const MOST_TERMS: usize = 20_000;
/// How many levels of a value's operands make its shape.
const SHAPE_DEPTH: u32 = 5;

/// A reduced value: one LLVM value, or the product of two, times a constant weight.
#[derive(Clone, Copy)]
struct Leaf {
    value: Value,
    factor: Option<Value>,
    weight: i64,
}

pub struct Tree {
    pub root: Value,
    pub op: Op,
    pub flags: Flags,
    pub operations: Vec<Value>,
    leaves: Vec<Leaf>,
}

/// The reduction that an instruction can be part of.
fn kind_of(instruction: Value) -> Option<Op> {
    if !matches!(
        instruction.opcode()?,
        Opcode::Add
            | Opcode::Sub
            | Opcode::Mul
            | Opcode::And
            | Opcode::Or
            | Opcode::Xor
            | Opcode::FAdd
            | Opcode::FSub
            | Opcode::FMul
            | Opcode::Select
            | Opcode::Call
    ) {
        return None;
    }
    let Ok(Meaning::Plain(op, _)) = meaning(instruction) else { return None };
    let ty = instruction.ty().filter(|ty| ty.bits() <= 64)?;
    let kind = match op {
        Op::Sub => Op::Add,
        Op::FSub | Op::FMulAdd => Op::FAdd,
        Op::Select if ty.is_bool() && instruction.operand(2).constant_bits() == Some(0) => Op::And,
        Op::Select if ty.is_bool() && instruction.operand(1).constant_bits() == Some(1) => Op::Or,
        _ => op,
    };
    let regroups = !matches!(kind, Op::FAdd | Op::FMul) || Flags::of(instruction).has(Flags::REASSOCIATE);
    (kind.is_associative() && regroups && !(ty.is_bool() && matches!(kind, Op::Add | Op::Mul))).then_some(kind)
}

impl Tree {
    /// The trees of a block, each after those whose results it uses.
    pub fn all(positions: &Positions) -> Vec<Tree> {
        let mut inside = crate::ir::Set::default();
        let mut trees = Vec::new();
        for &root in positions.instructions.iter().rev() {
            if let Some(op) = kind_of(root).filter(|_| !inside.contains(&root)) {
                let tree = Tree::grow(positions, root, op);
                inside.extend(tree.operations.iter().copied());
                trees.extend(Some(tree).filter(|tree| tree.leaves.len() >= FEWEST_TERMS));
            }
        }
        trees.reverse();
        trees
    }

    /// A partial result that is used elsewhere too is a leaf: it must be computed as it is anyway.
    pub fn grow(positions: &Positions, root: Value, op: Op) -> Tree {
        let mut tree = Tree { root, op, flags: Flags::FAST, operations: Vec::new(), leaves: Vec::new() };
        let mut waiting = vec![(root, 1i64)];
        while let Some((value, weight)) = waiting.pop() {
            let private = value == root || positions.get(value).is_some() && value.users().nth(1).is_none();
            let operand = |index| value.operand(index);
            let scaled =
                |by: fn(u64) -> Option<i64>| Some((operand(0), weight.wrapping_mul(by(operand(1).constant_bits()?)?)));
            let mut product = None;
            let parts = match value.opcode().filter(|_| private) {
                Some(Opcode::Mul) if op == Op::Add => scaled(|factor| Some(factor as i64)).map(|part| vec![part]),
                Some(Opcode::Shl) if op == Op::Add => {
                    scaled(|count| 1i64.checked_shl(count.try_into().ok()?)).map(|part| vec![part])
                }
                Some(Opcode::Or) if op == Op::Add && value.has_no_wrap(true) => {
                    Some(vec![(operand(0), weight), (operand(1), weight)])
                }
                Some(opcode) if kind_of(value) == Some(op) => Some(match opcode {
                    Opcode::Sub | Opcode::FSub => vec![(operand(0), weight), (operand(1), weight.wrapping_neg())],
                    Opcode::Select => vec![(operand(0), 1), (operand(if op == Op::And { 1 } else { 2 }), 1)],
                    Opcode::Call if op == Op::FAdd => {
                        product = Some(Leaf { value: operand(0), factor: Some(operand(1)), weight });
                        vec![(operand(2), weight)]
                    }
                    _ => vec![(operand(0), weight), (operand(1), weight)],
                }),
                _ => None,
            };
            let Some(parts) = parts else {
                tree.leaves.push(Leaf { value, factor: None, weight });
                continue;
            };
            tree.operations.push(value);
            tree.flags =
                tree.flags.common(Flags::of(value).with(if product.is_some() { Flags::CONTRACT } else { Flags::NONE }));
            tree.leaves.extend(product);
            waiting.extend(parts.into_iter().rev());
        }
        tree
    }

    pub fn terms(&self) -> usize {
        self.leaves.len()
    }

    pub fn classify(&self, lifter: &mut BlockLifter) -> Classes {
        let mut weights: IndexMap<NodeId, (i64, bool)> = IndexMap::default();
        let mut terms = Vec::new();
        for leaf in &self.leaves {
            let mut node = lifter.lift(leaf.value);
            if let Some(factor) = leaf.factor.map(|factor| lifter.lift(factor)) {
                let graph = &mut *lifter.values.graph;
                node = graph.make_flagged(Op::FMul, graph.ty(node), self.flags.with(Flags::CONTRACT), &[node, factor]);
            }
            let extra =
                leaf.factor.is_none() && leaf.value.block().is_some_and(|block| block != lifter.positions.block);
            match self.op {
                Op::Add => {
                    let known = weights.entry(node).or_insert((0, extra));
                    known.0 = known.0.wrapping_add(leaf.weight);
                }
                _ => terms.push((if leaf.weight < 0 { lifter.values.graph.negate(node) } else { node }, extra)),
            }
        }
        let graph = &mut *lifter.values.graph;
        terms.extend(weights.into_iter().map(|(node, (weight, extra))| (graph.with(Op::Mul, node, weight), extra)));
        if self.op.is_idempotent() {
            terms = terms.into_iter().unique().collect();
        }
        let mut groups: IndexMap<u64, Vec<NodeId>> = IndexMap::default();
        let mut shapes = Map::default();
        for &(term, _) in terms.iter().filter(|(_, extra)| !extra) {
            groups.entry(shape(graph, term, SHAPE_DEPTH, &mut shapes)).or_default().push(term);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.iter_mut().for_each(|group| group.sort_by_cached_key(|&term| source_of(graph, term)));
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        Classes { groups, extras: terms.iter().filter(|(_, extra)| *extra).map(|&(term, _)| term).collect() }
    }
}

pub struct Classes {
    /// The longest first, each sorted by base and then by distance.
    pub groups: Vec<Vec<NodeId>>,
    pub extras: Vec<NodeId>,
}

/// The loads and vector lanes that a term is computed from.
pub fn all_sources(graph: &Graph, term: NodeId) -> Vec<NodeId> {
    fn search(graph: &Graph, node: NodeId, depth: u32, found: &mut Vec<NodeId>) {
        match graph.op(node) {
            Op::EntryLoad(_) | Op::Extract => found.push(node),
            _ if depth > 0 => graph.args(node).iter().for_each(|&arg| search(graph, arg, depth - 1, found)),
            _ => {}
        }
    }
    let mut found = Vec::new();
    search(graph, term, SHAPE_DEPTH, &mut found);
    // By the array, so that the order of a product's factors does not matter.
    found.into_iter().unique().sorted_by_key(|&node| crate::analysis::root_of(graph, graph.arg(node, 0))).collect()
}

/// Cuts sorted terms into runs in which each load follows that of the term before, or is the same.
pub fn rows(graph: &Graph, terms: &[NodeId]) -> Vec<Vec<NodeId>> {
    let places: Vec<_> = terms.iter().map(|&term| (term, all_sources(graph, term))).collect();
    let follows = |(&a, &b): (&NodeId, &NodeId)| {
        let next = source_of(graph, a).map(|(base, offset)| (base, offset.wrapping_add(graph.ty(a).bytes())));
        a == b || next.is_some() && next == source_of(graph, b)
    };
    let rows = places.chunk_by(|(_, a), (_, b)| a.iter().zip(b).all(follows));
    rows.map(|row| row.iter().map(|&(term, _)| term).collect()).collect()
}

/// The one that it is sorted by.
pub fn source_node(graph: &Graph, term: NodeId) -> Option<NodeId> {
    all_sources(graph, term).first().copied()
}

pub fn source_of(graph: &Graph, term: NodeId) -> Option<(NodeId, i64)> {
    let node = source_node(graph, term)?;
    place_of(graph, node).or_else(|| {
        graph.with_constant(node, Op::Extract).map(|(vector, lane)| (vector, lane as i64 * graph.ty(node).bytes()))
    })
}

/// Equal for values that are likely to match. A constant weight or offset makes no difference, since one lane can have
/// the neutral one.
fn shape(graph: &Graph, node: NodeId, depth: u32, known: &mut Map<(NodeId, u32), u64>) -> u64 {
    use IntPredicate::*;
    if let Some(&shape) = known.get(&(node, depth)) {
        return shape;
    }
    let (op, args) = (graph.op(node), graph.args(node));
    let constant = args.get(1).is_some_and(|&arg| graph.constant(arg).is_some());
    let (name, args) = match op {
        Op::Mul | Op::Shl | Op::Add | Op::FMul if constant => return shape(graph, args[0], depth, known),
        Op::FNeg => return shape(graph, args[0], depth, known),
        Op::Const(_) => (Op::Const(0), &[][..]),
        Op::Input(_) => (Op::Poison, &[][..]),
        Op::EntryLoad(_) => (Op::Unsupported, &[][..]),
        Op::Extract => (op, &[][..]),
        // A bit of a mask, however it is made.
        Op::Select if constant && graph.constant(args[2]).is_some() => (Op::ZExt, &args[..1]),
        Op::ICmp(ULT | UGT | SLT | SGT) if constant => (Op::ICmp(UGT), args),
        Op::ICmp(predicate @ (SGT | SGE | UGT | UGE)) => (Op::ICmp(predicate.swapped()), args),
        Op::FCmp(predicate) => (
            Op::FCmp(if (predicate as u8) < predicate.swapped() as u8 { predicate } else { predicate.swapped() }),
            args,
        ),
        _ => (op, args),
    };
    let operands: Vec<_> =
        args.iter().filter(|_| depth > 0).map(|&arg| shape(graph, arg, depth - 1, known)).sorted().collect();
    let shape = rustc_hash::FxBuildHasher.hash_one((name, graph.ty(node), operands));
    known.insert((node, depth), shape);
    shape
}

/// The classes and groups in words.
pub struct Summary<'a> {
    pub graph: &'a Graph,
    pub tree: &'a Tree,
    pub classes: &'a Classes,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let describe = |group: &Vec<NodeId>| {
            let mut term = group[0];
            while matches!(self.graph.op(term), Op::ZExt | Op::SExt | Op::FNeg | Op::Freeze)
                || self.graph.with_constant(term, Op::Mul).is_some()
            {
                term = self.graph.arg(term, 0);
            }
            let kind = match self.graph.op(term) {
                Op::EntryLoad(_) => "load".into(),
                Op::Const(_) => "constant".into(),
                Op::Input(_) => "other".into(),
                Op::ICmp(_) | Op::FCmp(_) => "compare".into(),
                op => format!("{op:?}").to_lowercase(),
            };
            format!("{} {kind}", group.len())
        };
        let (tree, Classes { groups, extras }) = (self.tree, self.classes);
        let (op, values) = (format!("{:?}", tree.op).to_lowercase(), groups.iter().map(Vec::len).sum::<usize>());
        write!(out, "{op} of {values} values and {} extra, by {} operations", extras.len(), tree.operations.len())?;
        write!(
            out,
            "; groups: {}",
            groups.iter().take(8).map(describe).chain((groups.len() > 8).then(|| "more".into())).join(", ")
        )
    }
}
