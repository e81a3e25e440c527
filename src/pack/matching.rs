//! Matches a bundle of scalar nodes, one for each lane, operation by operation.

use crate::ir::{Flags, Graph, IntPredicate, Map, NodeId, Op, PredicateExt};
use itertools::Itertools;

/// Bounds the search: each bundle is matched once, and no more than this many are.
const MOST_BUNDLES: usize = 2048;
/// How many levels are compared to order the operands of a commutative operation.
const LOOKAHEAD: u32 = 3;

/// What lies at the leaves of the matching trees.
pub trait Leaves {
    /// For a load, something that is equal for loads from one array, and its offset there.
    fn place(&self, graph: &Graph, node: NodeId) -> Option<(NodeId, i64)>;
    /// The bundle as one value, if its lanes need not be matched any further.
    fn leaf(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId>;
    /// The bundle as one value, when its lanes do not match.
    fn mismatch(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId>;
}

pub struct Matcher<L> {
    pub leaves: L,
    /// If this is set, bundles whose lanes do different things are collected here, each with a stand-in for its value.
    pub unlike: Option<Vec<(NodeId, Vec<NodeId>)>>,
    packed: Map<Vec<NodeId>, Option<NodeId>>,
    /// The packed value and the lane that hold a scalar.
    lanes: Map<NodeId, (NodeId, usize)>,
}

/// Flips the sign of the lanes that are `true`.
pub fn flip_signs(graph: &mut Graph, value: NodeId, lanes: &[bool]) -> NodeId {
    let (ty, number) = (graph.ty(value), graph.as_int(value));
    let signs: Vec<_> =
        lanes.iter().map(|&flipped| graph.int_like(number, i64::from(flipped) << (ty.bits() - 1))).collect();
    let signs = graph.make(Op::PerLane, graph.ty(number), &signs);
    let flipped = graph.binary(Op::Xor, number, signs);
    graph.reinterpret(flipped, ty)
}

/// Lane `l` gets lane `picks[l].1` of the value `picks[l].0`.
pub fn pick(graph: &mut Graph, picks: &[(NodeId, usize)]) -> NodeId {
    let sources: Vec<_> = picks.iter().map(|&(source, _)| source).unique().collect();
    if sources.len() == 1 && picks.iter().enumerate().all(|(lane, pick)| pick.1 == lane) {
        return sources[0];
    }
    let entry = |&(source, lane): &(NodeId, usize)| {
        Some((sources.iter().position(|&other| other == source)? * picks.len() + lane) as u64)
    };
    let list = graph.intern(picks.iter().map(entry));
    graph.make(Op::Pick(list), graph.ty(sources[0]), &sources)
}

/// The operands that make `node` an `op`, also where it is spelled as another operation.
fn spelled_as(graph: &mut Graph, node: NodeId, op: Op) -> Option<Vec<NodeId>> {
    let (own, args) = (graph.op(node), graph.args(node).to_vec());
    Some(match (op, own) {
        (Op::Fma | Op::FMulAdd, _) if own == op => match [0, 1].map(|index| graph.matching(args[index], Op::FNeg)) {
            // A sign costs nothing on the factor that is computed before the lanes are.
            [Some([factor]), None] if graph.is_invariant(args[1]) => vec![factor, graph.negate(args[1]), args[2]],
            [None, Some([factor])] if graph.is_invariant(args[0]) => vec![graph.negate(args[0]), factor, args[2]],
            _ => args,
        },
        _ if own == op => args,
        (Op::ICmp(wanted), Op::ICmp(own)) if own.swapped() == wanted && graph.constant(args[1]).is_none() => {
            vec![args[1], args[0]]
        }
        (Op::FCmp(wanted), Op::FCmp(own)) if own.swapped() == wanted => vec![args[1], args[0]],
        // Any comparison with a constant is a test of a range, which has one form.
        (Op::ICmp(IntPredicate::UGT), Op::ICmp(own)) if graph.bits(args[0]) <= 64 && graph.ty(args[0]).is_int() => {
            let (limit, sign) = (graph.signed_constant(args[1])?, i64::MIN >> (64 - graph.bits(args[0])));
            let (shift, above) = match own {
                IntPredicate::ULT => (limit.wrapping_neg(), !limit),
                IntPredicate::SLT => (limit.wrapping_neg(), !limit ^ sign),
                IntPredicate::SGT => (sign, limit ^ sign),
                _ => return None,
            };
            vec![graph.add_constant(args[0], shift), graph.int_like(args[0], above)]
        }
        (Op::Select, Op::Shl) => {
            let [flag] = graph.matching(args[0], Op::ZExt).filter(|&[flag]| graph.ty(flag).is_bool())?;
            vec![
                flag,
                graph.int_like(node, 1i64.checked_shl(graph.constant(args[1])?.try_into().ok()?)?),
                graph.int_like(node, 0),
            ]
        }
        (Op::Abs, _) if graph.ty(node).is_int() && graph.bits(node) <= 64 && graph.range_as(node, true).low >= 0 => {
            vec![node]
        }
        (Op::Add, Op::Or) if graph.flags(node).has(Flags::NO_WRAP) => args,
        (Op::Add, Op::Sub) => vec![args[0], graph.with(Op::Mul, args[1], -1)],
        (Op::FAdd, Op::FSub) => vec![args[0], graph.negate(args[1])],
        (Op::Mul, Op::Shl) => {
            vec![args[0], graph.int_like(node, 1i64.checked_shl(graph.constant(args[1])?.try_into().ok()?)?)]
        }
        (Op::Mul, Op::Sub) if graph.is_zero(args[0]) => vec![args[1], graph.int_like(node, -1)],
        (Op::Select, Op::ZExt) if graph.ty(args[0]).is_bool() => {
            vec![args[0], graph.int_like(node, 1), graph.int_like(node, 0)]
        }
        _ => return None,
    })
}

/// A sum without the constants in its top `depth` levels, and their total.
fn without_constant(graph: &mut Graph, node: NodeId, depth: u32) -> (NodeId, i64) {
    let (op @ (Op::Add | Op::Sub), 1..) = (graph.op(node), depth) else { return (node, 0) };
    let [a, b] = [0, 1].map(|index| graph.arg(node, index));
    let ((left, first), (right, second)) = match graph.signed_constant(b) {
        Some(constant) => (without_constant(graph, a, depth - 1), (graph.int_like(b, 0), constant)),
        None => (without_constant(graph, a, depth - 1), without_constant(graph, b, depth - 1)),
    };
    let total = if op == Op::Add { first.wrapping_add(second) } else { first.wrapping_sub(second) };
    if [left, right] == [a, b] { (node, 0) } else { (graph.binary(op, left, right), total) }
}

/// The constant that leaves a first operand as it is.
fn neutral(graph: &mut Graph, op: Op, like: NodeId) -> Option<NodeId> {
    match op {
        Op::Shl | Op::LShr | Op::AShr | Op::Sub => Some(graph.int_like(like, 0)),
        Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::FMul => {
            Some(graph.identity(op, graph.ty(like), Flags::NONE))
        }
        _ => None,
    }
}

impl<L: Leaves> Matcher<L> {
    pub fn new(leaves: L) -> Self {
        Matcher { leaves, unlike: None, packed: Map::default(), lanes: Map::default() }
    }

    /// A node whose lane `l` is `bundle[l]`.
    pub fn pack(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        if let Some(&known) = self.packed.get(bundle) {
            return known;
        }
        graph.source = graph.source_of(bundle[0]).or(graph.source);
        let is_column = self.unlike.is_some() && self.column_of(graph, bundle).is_some();
        let packed = if is_column { None } else { self.leaves.leaf(graph, bundle) };
        let packed = packed
            .or_else(|| self.reuse(graph, bundle))
            .or_else(|| self.constants_last(graph, bundle))
            .or_else(|| self.put_off(graph, bundle, is_column))
            .or_else(|| self.descend(graph, bundle));
        let packed = packed.or_else(|| self.leaves.mismatch(graph, bundle));
        self.packed.insert(bundle.to_vec(), packed);
        packed
    }

    /// The array, if the lanes come from places in it that lie a row apart or more. The difference of two such counts too.
    fn column_of(&self, graph: &Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let operand = |index| self.column_of(graph, &bundle.iter().map(|&node| graph.arg(node, index)).collect_vec());
        match bundle.iter().map(|&node| graph.op(node)).all_equal_value() {
            Ok(Op::ZExt | Op::SExt) => operand(0),
            Ok(Op::Sub) if graph.op(graph.arg(bundle[0], 0)) != Op::Sub => {
                operand(0).filter(|&array| operand(1).is_some_and(|other| other != array))
            }
            _ => {
                let places: Vec<_> =
                    bundle.iter().map(|&node| self.leaves.place(graph, node)).collect::<Option<_>>()?;
                let row = bundle.len() as u64 * graph.ty(bundle[0]).bytes() as u64;
                let is_apart = places.iter().tuple_windows().all(|(a, b)| a.0 != b.0 || a.1.abs_diff(b.1) >= row);
                is_apart.then_some(places[0].0)
            }
        }
    }

    /// Takes the lanes from values that are packed already.
    fn reuse(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let picks: Vec<_> = bundle.iter().map(|node| self.lanes.get(node).copied()).collect::<Option<_>>()?;
        Some(pick(graph, &picks))
    }

    /// InstCombine moves or drops a sum's constant in some lanes only. Without them, the lanes match again.
    fn constants_last(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let ty = bundle
            .iter()
            .map(|&node| graph.ty(node))
            .all_equal_value()
            .ok()
            .filter(|ty| ty.is_int() && (8..=64).contains(&ty.bits()))?;
        let (sums, constants): (Vec<_>, Vec<_>) = bundle.iter().map(|&node| without_constant(graph, node, 2)).unzip();
        let is_hidden =
            |(&node, &constant): (&NodeId, &i64)| constant != 0 && graph.with_constant(node, Op::Add).is_none();
        (!constants.iter().all_equal() && bundle.iter().zip(&constants).any(is_hidden)).then_some(())?;
        let constants = constants.into_iter().map(|constant| graph.int(ty, constant)).collect_vec();
        let (sum, constants) = (self.pack(graph, &sums)?, graph.make(Op::PerLane, ty, &constants));
        Some(graph.add(sum, constants))
    }

    fn put_off(&mut self, graph: &mut Graph, bundle: &[NodeId], is_column: bool) -> Option<NodeId> {
        let (unlike, ty) = (self.unlike.as_mut()?, bundle.iter().map(|&node| graph.ty(node)).all_equal_value().ok()?);
        let is_sum = |node| graph.op(node) == Op::Or && graph.flags(node).has(Flags::NO_WRAP);
        let is_alike = bundle.iter().map(|&node| if is_sum(node) { Op::Add } else { graph.op(node) }).all_equal();
        let has_magnitude = bundle.iter().any(|&node| graph.op(node) == Op::Abs);
        if !is_column && is_alike
            || has_magnitude && bundle.iter().all(|&node| spelled_as(graph, node, Op::Abs).is_some())
        {
            return None;
        }
        Some(unlike.push_mut((graph.fresh(Op::Phi, ty), bundle.to_vec())).0)
    }

    fn descend(&mut self, graph: &mut Graph, bundle: &[NodeId]) -> Option<NodeId> {
        let ty = graph.ty(bundle[0]);
        if self.packed.len() > MOST_BUNDLES || bundle.iter().any(|&node| graph.ty(node) != ty) {
            return None;
        }
        let negated: Vec<_> = bundle.iter().map(|&node| graph.op(node) == Op::FNeg).collect();
        if !negated.iter().all_equal() {
            let plain: Vec<_> =
                bundle.iter().map(|&node| graph.matching(node, Op::FNeg).map_or(node, |[inner]| inner)).collect();
            let value = self.pack(graph, &plain)?;
            return Some(flip_signs(graph, value, &negated));
        }
        let (op, flags, mut rows) = self.common_operation(graph, bundle)?;
        if op.is_commutative() || matches!(op, Op::Fma | Op::FMulAdd) {
            // The first operand of a boolean operation shields the second, so those keep their order.
            for lane in (1..rows.len()).filter(|_| !ty.is_bool()) {
                let fit = |a: usize, b: usize| self.likeness(graph, rows[lane - 1][a], rows[lane][b], LOOKAHEAD);
                if fit(0, 1) + fit(1, 0) > fit(0, 0) + fit(1, 1) {
                    rows[lane].swap(0, 1);
                }
            }
        }
        let columns: Vec<Vec<_>> =
            (0..rows[0].len()).map(|index| rows.iter().map(|row| row[index]).collect()).collect();
        if columns.iter().any(|column| column == bundle || !column.iter().map(|&node| graph.ty(node)).all_equal()) {
            return None;
        }
        let mut args: Vec<_> = columns.iter().map(|column| self.pack(graph, column)).collect::<Option<_>>()?;
        graph.source = graph.source_of(bundle[0]);
        if op.is_division() && graph.varies(args[1]) {
            let always = graph.bool(true);
            args[1] = graph.make(Op::Divisor(0), ty, &[always, args[1]]);
        }
        let packed = graph.make_flagged(op, ty, flags, &args);
        for (lane, &node) in bundle.iter().enumerate() {
            self.lanes.entry(node).or_insert((packed, lane));
        }
        Some(packed)
    }

    /// An operation that all lanes can be read as, its flags, and each lane's operands.
    fn common_operation(&self, graph: &mut Graph, bundle: &[NodeId]) -> Option<(Op, Flags, Vec<Vec<NodeId>>)> {
        let ops: Vec<_> =
            bundle.iter().map(|&node| graph.op(node)).filter(|op| op.is_llvms()).unique().take(4).collect();
        let mut best: Option<(usize, Op, Vec<_>)> = None;
        for op in ops {
            let rows: Vec<_> = bundle.iter().map(|&node| spelled_as(graph, node, op)).collect();
            let model = rows.iter().flatten().next()?.clone();
            // A lane without the operation gets a neutral one, if it resembles the other lanes' operands.
            let lacking: Vec<_> =
                bundle.iter().zip(&rows).filter(|(_, row)| row.is_none()).map(|(&node, _)| node).collect();
            let resembles =
                |&node: &NodeId| rows.iter().flatten().take(4).any(|row| self.likeness(graph, row[0], node, 1) > 0);
            let fits = lacking.is_empty() || lacking.iter().all(resembles) && neutral(graph, op, model[0]).is_some();
            if fits && best.as_ref().is_none_or(|best| lacking.len() < best.0) {
                best = Some((lacking.len(), op, rows));
            }
        }
        let (_, op, rows) = best?;
        // Any other division costs as much in lanes as it does one by one.
        if op.is_division()
            && !rows.iter().flatten().all(|row| graph.signed_constant(row[1]).is_some_and(|divisor| divisor > 0))
        {
            return None;
        }
        let flags = bundle.iter().fold(Flags::FAST, |flags, &node| flags.common(graph.flags(node)));
        let row =
            |(&node, row): (&NodeId, Option<Vec<NodeId>>)| row.or_else(|| Some(vec![node, neutral(graph, op, node)?]));
        Some((op, flags, bundle.iter().zip(rows).map(row).collect::<Option<_>>()?))
    }

    /// How well `b` would follow `a` in the next lane.
    fn likeness(&self, graph: &Graph, a: NodeId, b: NodeId, depth: u32) -> u32 {
        if let (Some((first, at)), Some((second, next))) = (self.leaves.place(graph, a), self.leaves.place(graph, b)) {
            return if first != second { 1 } else { 3 + u32::from(next.abs_diff(at) <= graph.ty(a).bytes() as u64) };
        }
        match (graph.op(a), graph.op(b)) {
            _ if a == b => 3,
            (Op::Const(_), Op::Const(_)) => 2,
            (Op::FNeg, _) if graph.op(b) != Op::FNeg => self.likeness(graph, graph.arg(a, 0), b, depth),
            (_, Op::FNeg) if graph.op(a) != Op::FNeg => self.likeness(graph, a, graph.arg(b, 0), depth),
            (first, second) if first == second && depth > 0 => {
                let pairs = graph.args(a).iter().zip(graph.args(b));
                1 + pairs.map(|(&a, &b)| self.likeness(graph, a, b, depth - 1)).sum::<u32>()
            }
            (Op::Add | Op::Sub, Op::Add | Op::Sub)
            | (Op::FAdd | Op::FSub, Op::FAdd | Op::FSub)
            | (Op::Mul | Op::Shl, Op::Mul | Op::Shl) => 1,
            (first, second) => u32::from(first == second || graph.args(a).is_empty() && graph.args(b).is_empty()),
        }
    }
}
