//! Reductions. Terms gather in accumulators that start at the identity; the scalar start joins them at the end.

use super::registers::{chunk, per_register};
use super::{State, Wide, Widener};
use crate::analysis::Address;
use crate::ir::{Carried, Flags, Graph, Idiom, Intrinsic, NodeId, Op, Ty};
use crate::target::Target;
use itertools::Itertools;

const REGISTERS_FOR_ACCUMULATORS: u32 = 16;
/// Enough accumulators of one kind to hide the latency of adding to them.
const MOST_ACCUMULATORS: u32 = 4;

/// Terms of one kind share accumulators.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    op: Op,
    /// Of one accumulator.
    ty: Ty,
    /// How its result is extended, if it is narrower than the reduction.
    signed: bool,
}

/// An accumulator that is done.
pub struct Partial {
    kind: Kind,
    pub vector: NodeId,
}

/// Combines accumulators into a scalar of type `ty`. Those of one kind share one reduction across their lanes.
pub fn total(graph: &mut Graph, target: &Target, op: Op, flags: Flags, ty: Ty, partials: &[Partial]) -> NodeId {
    let total_of = |kind: Kind| {
        let vectors: Vec<_> =
            partials.iter().filter(|partial| partial.kind == kind).map(|partial| partial.vector).collect();
        let merged = graph.fold_tree(kind.op, flags, &vectors);
        let scalar = reduce(graph, target, kind.op, flags, merged);
        if ty.is_int() { graph.resize(scalar, ty.bits(), kind.signed) } else { scalar }
    };
    let totals: Vec<_> = partials.iter().map(|partial| partial.kind).unique().map(total_of).collect();
    graph.fold_tree(op, flags, &totals)
}

/// Folds the lanes of a vector.
pub(super) fn reduce(graph: &mut Graph, target: &Target, op: Op, flags: Flags, vector: NodeId) -> NodeId {
    let (whole, ty) = (graph.ty(vector), graph.ty(vector).scalar());
    let bitwise =
        [(Op::And, Intrinsic::SveReduceAnd), (Op::Or, Intrinsic::SveReduceOr), (Op::Xor, Intrinsic::SveReduceXor)];
    // NEON has none of these, and wide cores are slow at them. LLVM 22 folds `eorv` to zero if it knows all lanes to be on.
    let has_sve_form = target.sve
        && target.max_vscale > 1
        && target.core.vscale == 1
        && !whole.is_scalable()
        && !ty.is_bool()
        && whole.count() > 2;
    if let Some(&(_, intrinsic)) = bitwise.iter().find(|&&(bitwise, _)| bitwise == op && has_sve_form) {
        let (register, bounds) = (graph.embed(vector), [graph.index(0), graph.index(whole.count().into())]);
        let predicate = graph.call(Intrinsic::LaneMask, graph.ty(register).with_bits(1), &bounds);
        return graph.call(intrinsic, ty, &[predicate, register]);
    }
    let start = matches!(op, Op::FAdd | Op::FMul).then(|| graph.identity(op, ty, Flags::NONE));
    let args: Vec<_> = start.into_iter().chain([vector]).collect();
    graph.make_flagged(Op::Call(op.reducer().expect("associative")), ty, flags, &args)
}

impl Widener<'_, '_> {
    fn signs(&self, term: NodeId) -> [bool; 2] {
        if let Op::Term(signs) = self.op(term) { signs } else { unreachable!("a term") }
    }

    /// Also how many accumulators the term can keep busy.
    fn kind(&self, op: Op, term: NodeId) -> (Kind, u32) {
        let (whole, narrow, lanes) = (self.ty(term), self.ty(self.arg(term, 1)), self.step.lanes);
        let signed = self.signs(term)[0] && whole != narrow && op != Op::Add;
        let op = match op {
            Op::SMin if whole != narrow && !signed => Op::UMin,
            Op::SMax if whole != narrow && !signed => Op::UMax,
            _ => op,
        };
        let elem = match op {
            // A dot product's lanes are four times as wide as its factors, even for a narrower sum.
            Op::Add if self.args(term).len() == 3 && self.dot_product(term).is_some() => {
                Ty::int(whole.bits().max(4 * narrow.bits()))
            }
            Op::Add => whole,
            _ => narrow,
        };
        let ty = elem.vector(chunk(lanes, elem.bits()));
        (Kind { op, ty, signed }, lanes.count / chunk(lanes, narrow.bits()).count)
    }

    fn kinds(&self, carried: &Carried, op: Op) -> Vec<(Kind, u32)> {
        carried.inputs.iter().map(|&term| self.kind(op, term)).unique_by(|&(kind, _)| kind).collect()
    }

    pub(super) fn start_reduction(&mut self, carried: &Carried, op: Op, flags: Flags, repeated: bool) -> State {
        let kinds = self.kinds(carried, op);
        // Several reductions hide each other's latency, and must share the registers.
        let most = (REGISTERS_FOR_ACCUMULATORS / self.region.carried.len() as u32).clamp(1, MOST_ACCUMULATORS);
        let each = if repeated { kinds.iter().map(|&(_, busy)| busy).max().unwrap_or(1).min(most) } else { 1 };
        kinds.into_iter().flat_map(|(kind, _)| vec![self.identity(kind.op, kind.ty, flags); each as usize]).collect()
    }

    pub fn partials(&self, carried: &Carried, state: &State) -> Vec<Partial> {
        let Idiom::Reduction(op, _) = carried.idiom else { return Vec::new() };
        let kinds = self.kinds(carried, op);
        let each = state.len() / kinds.len();
        state.iter().enumerate().map(|(index, &vector)| Partial { kind: kinds[index / each].0, vector }).collect()
    }

    pub(super) fn accumulate(&mut self, carried: &Carried, op: Op, flags: Flags, mut state: State) -> State {
        let kinds = self.kinds(carried, op);
        let (each, mut turn) = (state.len() / kinds.len(), 0);
        for &term in &carried.inputs {
            let (kind, _) = self.kind(op, term);
            let accumulators =
                &mut state[each * kinds.iter().position(|&(other, _)| other == kind).expect("listed")..][..each];
            let operands = self.term_operands(term, kind.op, flags);
            self.locate(term);
            if kind.op == Op::Add && kind.ty.bits() > self.bits(operands[0][0]) {
                self.add_narrow(term, &operands, accumulators);
                continue;
            }
            let mut value = self.regroup(&operands[0], kind.ty.count());
            // Products that may be fused go into the accumulator one by one.
            if each == 1 && !flags.has(Flags::CONTRACT) {
                value = vec![self.fold_tree(kind.op, flags, &value)];
            }
            for vector in value {
                accumulators[turn % each] =
                    self.make_flagged(kind.op, kind.ty, flags, &[accumulators[turn % each], vector]);
                turn += 1;
            }
        }
        state
    }

    /// The operands of a term, which is the identity in the lanes that do not take part.
    fn term_operands(&mut self, term: NodeId, op: Op, flags: Flags) -> Vec<Wide> {
        let (predicate, operands) = (self.arg(term, 0), self.args(term)[1..].to_vec());
        let mut values: Vec<_> = operands.iter().map(|&operand| self.wide(operand)).collect();
        let ty = self.ty(operands[0]);
        let identity = self.identity(op, ty, flags);
        let mut active = self.live[0].clone();
        // One factor of zero is enough, unless the other is poison.
        let steady = |&operand: &NodeId| {
            self.is_invariant(operand) || self.op(operand) == Op::PerLane || self.is_zeroed(operand, 0)
        };
        if self.is_zero(identity)
            && operands.iter().all(steady)
            && operands.iter().any(|&operand| self.is_zeroed(operand, 0))
        {
            active.prefix = None;
        }
        let second_is_safe = operands.get(1).is_some_and(steady);
        let mask = self.narrowed_by(&active, predicate);
        for value in values.iter_mut().take(if second_is_safe { 1 } else { 2 }).filter(|_| !mask.is_full()) {
            *value = self.keep(&mask, value, identity);
        }
        values
    }

    /// Whether a value is zero in the lanes past the step's prefix, as the loads are.
    fn is_zeroed(&self, node: NodeId, depth: u32) -> bool {
        let zeroed = |index| depth < 6 && self.is_zeroed(self.arg(node, index), depth + 1);
        let steady = |index| self.is_invariant(self.arg(node, index)) || self.op(self.arg(node, index)) == Op::PerLane;
        match self.op(node) {
            Op::Load(_) => match Address::of(self, node) {
                Address::Strided { .. } => self.region.exits.is_empty(),
                form => form == Address::Listed && self.listed_ends_in_zeros(node),
            },
            Op::PerLane => self.has_zeros_past_end(node),
            Op::ZExt | Op::SExt | Op::Trunc | Op::Abs | Op::FAbs | Op::FpExt | Op::PopCount | Op::Freeze => zeroed(0),
            Op::Const(bits) => bits == 0,
            Op::Select => zeroed(1) && zeroed(2) && self.is_sound(self.arg(node, 0), depth + 1),
            Op::Mul | Op::And => zeroed(0) && (steady(1) || zeroed(1)) || steady(0) && zeroed(1),
            Op::Shl | Op::LShr | Op::AShr => zeroed(0) && self.constant(self.arg(node, 1)).is_some(),
            Op::Add | Op::Sub | Op::Or | Op::Xor | Op::AbsDiff { .. } | Op::FAdd | Op::FSub | Op::FMul => {
                zeroed(0) && zeroed(1)
            }
            _ => false,
        }
    }

    /// Whether a condition is free of poison in the lanes past the step's prefix.
    fn is_sound(&self, condition: NodeId, depth: u32) -> bool {
        let sound = |&operand: &NodeId| self.is_invariant(operand) || self.is_zeroed(operand, depth);
        matches!(self.op(condition), Op::ICmp(_)) && self.args(condition).iter().all(sound)
    }

    /// The instruction that adds four products of a term's narrow operands to each lane, and whether it is SVE's.
    fn dot_product(&self, term: NodeId) -> Option<(Intrinsic, bool)> {
        use Intrinsic::*;
        let (bits, [first, second], target) = (self.bits(self.arg(term, 1)), self.signs(term), self.target);
        let sve = self.step.lanes.scalable || bits == 16;
        let choices = if sve { [SveUDot, SveSDot, SveUSDot] } else { [NeonUDot, NeonSDot, NeonUSDot] };
        let available = bits <= 16
            && self.step.lanes.count.is_multiple_of(per_register(bits))
            && if sve { target.sve } else { target.dot_product }
            && (first == second || bits == 8 && target.mixed_dot_product);
        available.then_some((choices[if first == second { usize::from(first) } else { 2 }], sve))
    }

    /// Adds a term that is narrower than its accumulators. Neighbouring lanes are added first, which saves extending each.
    fn add_narrow(&mut self, term: NodeId, operands: &[Wide], accumulators: &mut [NodeId]) {
        let (ty, bits, signs) = (self.ty(accumulators[0]), self.bits(operands[0][0]), self.signs(term));
        let (mut operands, signed) = (operands.to_vec(), signs[0] || signs[1]);
        let mut value = match self
            .dot_product(term)
            .filter(|&(_, sve)| ty.bits() >= 4 * bits && (!sve || ty.is_scalable() || operands.len() == 2))
        {
            Some((dot, sve)) => {
                if let [only] = &operands[..] {
                    operands.push(vec![self.int_like(only[0], 1); only.len()]);
                }
                if signs == [true, false] {
                    operands.reverse();
                }
                let lanes = self.step.lanes.with_count(per_register(4 * bits));
                let mut fresh = [self.int(Ty::int(4 * bits).vector(lanes), 0)];
                let sums = if ty.bits() == 4 * bits { &mut *accumulators } else { &mut fresh };
                for (index, (&a, &b)) in operands[0].iter().zip(&operands[1]).enumerate() {
                    let sum = &mut sums[index % sums.len()];
                    let args = [*sum, a, b].map(|vector| if sve { self.embed(vector) } else { vector });
                    let result_ty = self.ty(args[0]);
                    let result = self.call(dot, result_ty, &args);
                    *sum = self.low_lanes(result, lanes);
                }
                if ty.bits() == 4 * bits {
                    return;
                }
                fresh.to_vec()
            }
            None if operands.len() == 2 => {
                let [a, b] = [0, 1].map(|index| self.resize_all(&operands[index], 2 * bits, signs[index]));
                self.combine(Op::Mul, &a, &b)
            }
            None => operands.remove(0),
        };
        let pairwise = self.fills_register(value[0]) && (!ty.is_scalable() || self.target.sve2);
        while self.bits(value[0]) < ty.bits() {
            let wider = 2 * self.bits(value[0]);
            if pairwise && ty.is_scalable() && wider == ty.bits() {
                for (index, &vector) in value.iter().enumerate() {
                    accumulators[index % accumulators.len()] =
                        self.add_pairs(Some(accumulators[index % accumulators.len()]), vector, signed);
                }
                return;
            }
            value = match pairwise {
                true => value.iter().map(|&vector| self.add_pairs(None, vector, signed)).collect(),
                false => self.resize_all(&value, wider, signed),
            };
        }
        for (index, vector) in value.into_iter().enumerate() {
            accumulators[index % accumulators.len()] = self.add(accumulators[index % accumulators.len()], vector);
        }
    }

    /// Only SVE takes an accumulator; NEON's back end finds its own.
    fn add_pairs(&mut self, accumulator: Option<NodeId>, vector: NodeId, signed: bool) -> NodeId {
        let narrow = self.ty(vector);
        let ty = narrow.with_bits(2 * narrow.bits()).with_count(narrow.count() / 2);
        if !ty.is_scalable() {
            return self.call(if signed { Intrinsic::NeonSAddPairs } else { Intrinsic::NeonUAddPairs }, ty, &[vector]);
        }
        let args = [self.int(ty.with_bits(1), 1), accumulator.unwrap_or_else(|| self.int(ty, 0)), vector];
        self.call(if signed { Intrinsic::SveSAccumulatePairs } else { Intrinsic::SveUAccumulatePairs }, ty, &args)
    }
}
