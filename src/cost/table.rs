//! The instructions that LLVM's back end makes of each operation, as in Arm's optimization guides for Neoverse cores.

use super::usage::{Pipe, Usage};
use crate::ir::big_endian::is_miscompiled;
use crate::ir::{Args, Elem, Flags, Graph, Intrinsic, Map, NodeId, Op, Ty, map_for};
use crate::target::{REGISTER_BITS, Target};
use Pipe::*;
use itertools::Itertools;

pub struct Table<'a> {
    graph: &'a Graph,
    target: &'a Target,
    users: Map<NodeId, Args>,
    /// Whether the values that are at hand already cost nothing.
    reusing: bool,
}

/// Whether the operation can take this operand late, from another of its kind.
pub fn accumulates(op: Op, operand: usize) -> bool {
    use Intrinsic::*;
    match op {
        Op::Fma | Op::FMulAdd => operand == 2,
        Op::Call(NeonUDot | NeonSDot | NeonUSDot | SveUDot | SveSDot | SveUSDot) => operand == 0,
        Op::Call(SveUAccumulatePairs | SveSAccumulatePairs) => operand == 1,
        _ => false,
    }
}

fn registers(ty: Ty) -> f32 {
    (ty.count() * ty.bits()).div_ceil(REGISTER_BITS) as f32
}

fn vector(ty: Ty, latency: f32) -> Usage {
    Usage::one(if ty.is_scalable() { Sve } else { Neon }, latency)
}

fn on(pipe: Pipe, ty: Ty, latency: f32) -> Usage {
    vector(ty, latency).busy(pipe, 1.0)
}

fn load(ty: Ty) -> Usage {
    Usage::one(if ty.is_scalable() { SveLoad } else { Load }, if ty.is_int() && !ty.is_vector() { 4.0 } else { 6.0 })
}

fn store(ty: Ty) -> Usage {
    let plain = Usage::one(Store, 2.0);
    if ty.is_vector() || ty.is_float() {
        plain.busy(if ty.is_scalable() { Sve } else { Neon }, 1.0).busy(Table, 1.0)
    } else {
        plain
    }
}

const INTEGER: Usage = Usage::one(Integer, 1.0);
/// A predicate operation that two pipes can do.
const PREDICATE_PERMUTE: Usage = Usage::one(Multiply, 2.0).busy(Predicate, 0.5);

impl<'a> Table<'a> {
    pub fn new(graph: &'a Graph, target: &'a Target, nodes: &[NodeId]) -> Self {
        let mut users: Map<_, Args> = map_for(nodes.len());
        for &node in nodes {
            graph.args(node).iter().for_each(|&arg| users.entry(arg).or_default().push(node));
        }
        Table { graph, target, users, reusing: true }
    }

    /// For the scalar code that a plan replaces.
    pub fn pricing_all(self) -> Self {
        Table { reusing: false, ..self }
    }

    /// Whether all users, seen through changes of view, pass the test, and so take `node` into their own instruction.
    fn folds_into(&self, node: NodeId, test: &impl Fn(NodeId, Op) -> bool) -> bool {
        let user = |&user: &NodeId| match self.graph.op(user) {
            Op::Slice(_) | Op::Concat => self.folds_into(user, test),
            op => test(user, op),
        };
        self.users.get(&node).is_some_and(|users| users.iter().all(user))
    }

    fn only_user(&self, node: NodeId) -> Option<NodeId> {
        self.users.get(&node)?.iter().copied().exactly_one().ok()
    }

    fn is_extension(&self, node: NodeId) -> bool {
        match self.graph.op(node) {
            Op::Slice(_) | Op::Splat => self.is_extension(self.graph.arg(node, 0)),
            op => matches!(op, Op::ZExt | Op::SExt | Op::Const(_)),
        }
    }

    /// `None` if the target cannot do it.
    pub fn usage(&self, node: NodeId) -> Option<Usage> {
        let graph = self.graph;
        let (op, ty) = (graph.op(node), graph.ty(node));
        let types = || graph.args(node).iter().map(|&arg| graph.ty(arg)).chain([ty]);
        let lacking =
            |ty: Ty| ty.is_scalable() && (!self.target.sve || ty.count() < 2) || ty.is_vector() && ty.bits() > 64;
        match op {
            _ if graph.at_hand(node).is_some() && self.reusing || matches!(op, Op::Input(_)) => Some(Usage::FREE),
            _ if op == Op::Unsupported || types().any(lacking) => None,
            _ if self.target.big_endian && is_miscompiled(graph, node) => None,
            _ if self.target.avx512 && (op.is_arms() || op.is_division() && ty.is_vector()) => None,
            Op::Poison | Op::Phi(_) | Op::Freeze | Op::PtrToInt | Op::IntToPtr | Op::Embed => Some(Usage::FREE),
            Op::Load(_) | Op::EntryLoad(_) | Op::Store(_) => self.access(node),
            Op::Call(intrinsic) | Op::Effect(intrinsic, _) => self.intrinsic(node, intrinsic),
            _ if !types().any(Ty::is_vector) => Some(self.scalar(node)),
            Op::Const(_) | Op::Consts(_) | Op::Splat | Op::Shuffle(_) | Op::Extract | Op::Insert => {
                Some(self.movement(node))
            }
            Op::Slice(_) | Op::Concat | Op::Field(_) | Op::BitCast => Some(self.movement(node)),
            _ if op.is_cast() => self.cast(node),
            _ => self.arithmetic(node),
        }
    }

    fn scalar(&self, node: NodeId) -> Usage {
        let (graph, op, ty) = (self.graph, self.graph.op(node), self.graph.ty(node));
        let args = graph.args(node);
        let addresses =
            |user, op| matches!(op, Op::Offset(_)) || op.mem().is_some() && graph.args(user).get(2) != Some(&node);
        let constant = args.get(1).and_then(|&arg| graph.constant(arg));
        let shifts = matches!(op, Op::Shl | Op::LShr | Op::AShr | Op::Mul | Op::UDiv | Op::URem)
            && constant.is_some_and(|by| op != Op::Mul && !op.is_division() || by.is_power_of_two());
        match op {
            Op::Const(_) | Op::Trunc | Op::Iteration | Op::Counter(_) | Op::Tally(_) | Op::Divisor(_) | Op::Last(_) => {
                Usage::FREE
            }
            Op::Scaled(_) if self.folds_into(node, &|_, op| matches!(op, Op::Offset(_) | Op::Add)) => Usage::FREE,
            // SVE's accesses take a multiple of the vector length, or a register, but no other constant.
            Op::Offset(_)
                if constant.is_some()
                    && self.folds_into(node, &|user, _| {
                        graph.args(user).iter().any(|&arg| graph.ty(arg).is_scalable())
                    }) =>
            {
                INTEGER
            }
            Op::Offset(_) if self.folds_into(node, &addresses) => {
                INTEGER * if constant.is_some() || matches!(graph.op(args[1]), Op::Scaled(_)) { 0.0 } else { 0.5 }
            }
            Op::ZExt | Op::SExt if graph.op(args[0]).mem().is_some() || graph.bits(args[0]) == 32 => Usage::FREE,
            _ if shifts
                && self
                    .folds_into(node, &|_, op| matches!(op, Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Offset(_))) =>
            {
                Usage::FREE
            }
            _ if shifts => INTEGER,
            Op::Mul | Op::MulHigh { .. } if self.folds_into(node, &|_, op| matches!(op, Op::Add | Op::Sub)) => {
                Usage::FREE.busy(Multiply, 1.0).taking(1.0)
            }
            Op::Mul | Op::MulHigh { .. } => Usage::one(Multiply, 2.0),
            _ if op.is_division() && constant.is_some() => Usage::one(Multiply, 3.0) + INTEGER * 2.0,
            _ if op.is_division() => Usage::one(Predicate, 12.0).busy(Predicate, 9.0),
            Op::FDiv | Op::Sqrt => self.division(ty),
            Op::SMin | Op::SMax | Op::UMin | Op::UMax | Op::Abs | Op::USubSat | Op::UAddSat => INTEGER + INTEGER,
            Op::SAddSat | Op::SSubSat | Op::AbsDiff { .. } | Op::PopCount => (INTEGER + INTEGER) * 2.0,
            Op::FMul | Op::FNeg if self.fuses(node) => Usage::FREE,
            Op::FMul => vector(ty, 3.0),
            Op::Fma | Op::FMulAdd => vector(ty, 4.0),
            Op::FCmp(_) => on(First, ty, 2.0),
            Op::BitCast if ty.is_float() == graph.ty(args[0]).is_float() => Usage::FREE,
            _ if op.is_cast() && (ty.is_float() || graph.ty(args[0]).is_float()) => on(Product, ty, 3.0),
            _ if ty.is_float() => vector(ty, 2.0),
            _ => INTEGER,
        }
    }

    fn division(&self, ty: Ty) -> Usage {
        let (core, is_double) = (&self.target.core, ty.bits() == 64);
        let cycles = core.divisions[usize::from(ty.is_vector())][usize::from(is_double)];
        let length = if ty.is_scalable() { core.vscale as f32 } else { 1.0 };
        vector(ty, if is_double { 15.0 } else { 10.0 }).busy(First, cycles * length)
    }

    /// Whether a product or negation becomes part of a multiply-add.
    fn fuses(&self, node: NodeId) -> bool {
        let contracts = |node| self.graph.flags(node).has(Flags::CONTRACT);
        self.only_user(node).is_some_and(|user| match (self.graph.op(node), self.graph.op(user)) {
            (Op::FNeg, op) => matches!(op, Op::Fma | Op::FMulAdd | Op::FAdd),
            (_, op) => matches!(op, Op::FAdd | Op::FSub) && contracts(node) && contracts(user),
        })
    }

    /// Whether a right shift becomes part of a saturating narrowing.
    fn shift_fuses(&self, node: NodeId) -> bool {
        use Intrinsic::*;
        let narrows = |_, op| matches!(op, Op::Call(NeonNarrowSigned | NeonNarrowUnsigned | NeonNarrowToUnsigned));
        let count = self.graph.constant(self.graph.arg(node, 1));
        count.is_some_and(|count| 2 * count <= self.graph.bits(node).into()) && self.folds_into(node, &narrows)
    }

    fn access(&self, node: NodeId) -> Option<Usage> {
        let (graph, args) = (self.graph, self.graph.args(node));
        let stored = args.get(2).map(|&value| graph.ty(value));
        let ty = stored.unwrap_or(graph.ty(node));
        if graph.ty(args[0]).is_vector() {
            let lanes = (ty.count() * self.target.core.vscale) as f32;
            let each = if stored.is_some() {
                store(ty) * lanes
            } else {
                load(ty).taking(10.0).busy(SveLoad, lanes - 1.0).busy(Sve, lanes)
            };
            return Some(each.stalling(3.0 * lanes));
        }
        let plain = if stored.is_some() { store(ty) } else { load(ty) };
        // Neighbouring registers move in pairs.
        let in_block = !self.reusing && ty.bits() >= 32;
        Some(if in_block || ty.is_vector() && !ty.is_scalable() { plain.stalling(-0.4) } else { plain })
    }

    fn movement(&self, node: NodeId) -> Usage {
        let (graph, ty, args) = (self.graph, self.graph.ty(node), self.graph.args(node));
        let from = args.first().map_or(ty, |&arg| graph.ty(arg));
        let permute = if ty.is_bool() && ty.is_scalable() { PREDICATE_PERMUTE } else { vector(ty, 2.0) };
        let from_scalar = |scalar: NodeId| match graph.op(scalar) {
            Op::Load(_) | Op::EntryLoad(_) if self.only_user(scalar).is_some() => vector(ty, 2.0).stalling(-1.0),
            Op::Extract => vector(ty, 2.0).stalling(-1.0),
            _ if graph.ty(scalar).is_float() => vector(ty, 2.0),
            _ => Usage::one(Predicate, 3.0),
        };
        match graph.op(node) {
            Op::Const(_) => vector(ty, 0.0) * 0.5,
            Op::Consts(_) => load(ty).taking(0.0) + INTEGER.taking(0.0),
            Op::Splat => from_scalar(args[0]),
            Op::Insert
                if matches!(graph.op(args[0]), Op::Const(0))
                    && graph.is_zero(args[2])
                    && graph.op(args[1]).mem().is_some() =>
            {
                Usage::FREE
            }
            Op::Insert => from_scalar(args[1]).busy(Neon, 0.5).taking(2.0),
            Op::Extract if ty.is_float() && graph.is_zero(args[1]) => Usage::FREE,
            Op::Extract if self.folds_into(node, &|_, op| matches!(op, Op::Store(_))) => {
                Usage::FREE.busy(Table, 1.0).busy(Neon, 1.0)
            }
            Op::Extract => on(Table, from, 2.0),
            Op::Slice(_) if ty.is_bool() && ty.count() < from.count() => {
                permute * (2.0 - 2.0 * ty.count() as f32 / from.count() as f32).max(1.0)
            }
            Op::Slice(start)
                if !ty.is_bool()
                    && (start * ty.bits()).is_multiple_of(REGISTER_BITS)
                    && (registers(ty) < registers(from) || !ty.is_scalable()) =>
            {
                Usage::FREE
            }
            Op::Slice(_) => permute,
            Op::Concat if !ty.is_bool() && from.count() * from.bits() >= REGISTER_BITS => Usage::FREE,
            Op::Concat
                if args.iter().all(|&part| {
                    matches!(graph.op(part), Op::Trunc | Op::Call(_)) && !ty.is_scalable() && !ty.is_bool()
                }) =>
            {
                Usage::FREE
            }
            Op::Concat => permute * (args.len() - 1) as f32,
            Op::BitCast if ty.is_vector() != from.is_vector() => on(Table, ty, 2.0),
            Op::Shuffle(list) => self.shuffle(from, graph.list(list)),
            _ => Usage::FREE,
        }
    }

    fn shuffle(&self, from: Ty, picks: &[Option<u64>]) -> Usage {
        let (count, lanes) = (u64::from(from.count()), picks.len() as u64);
        let is = |pattern: &dyn Fn(u64) -> u64| {
            (0..).zip(picks).all(|(lane, pick)| pick.is_none_or(|pick| pick == pattern(lane)))
        };
        if is(&|lane| lane) {
            return Usage::FREE;
        }
        let zips = |half: u64| is(&|lane| half * lanes / 2 + lane / 2 + lane % 2 * count);
        let unzips = |half: u64| {
            is(&|lane| 2 * lane + half)
                || is(&|lane| (lane & !1) + half + lane % 2 * count)
                || is(&|lane| (lane & !1) + half)
        };
        let slides = |start: u64| is(&|lane| start + lane) || is(&|_| start) || is(&|lane| (start + lane) % count);
        let simple = (0..2).any(|half| zips(half) || unzips(half))
            || (0..2 * count).any(slides)
            || is(&|lane| lane ^ 1)
            || count == 2;
        match simple {
            true => vector(from, 2.0),
            false if is(&|lane| lanes - 1 - lane) => vector(from, 2.0) + vector(from, 2.0),
            false => on(Table, from, 2.0).stalling(0.25),
        }
    }

    fn cast(&self, node: NodeId) -> Option<Usage> {
        let (graph, op, to, source) = (self.graph, self.graph.op(node), self.graph.ty(node), self.graph.arg(node, 0));
        let from = graph.ty(source);
        if self.target.big_endian && matches!(op, Op::FpToSiSat | Op::FpToUiSat) && to.bits() < from.bits() {
            return None;
        }
        if from.is_bool() || to.is_bool() {
            let compared = REGISTER_BITS / to.count().max(2);
            let free = op == Op::SExt && !to.is_scalable() && to.bits() <= compared;
            return Some(if free {
                Usage::FREE
            } else if to.is_bool() {
                self.comparison(from) + vector(from, 2.0)
            } else {
                vector(to, 2.0) * registers(to)
            });
        }
        if [from, to].iter().any(|ty| ty.elem == Elem::BFloat) && op != Op::FpExt {
            return (op == Op::FpTrunc && from.elem == Elem::Float).then(|| vector(to, 2.0) * (4.0 * registers(from)));
        }
        let widths = |low: u32, high: u32| {
            std::iter::successors(Some(low), |bits| Some(2 * bits)).take_while(move |&bits| bits < high)
        };
        let steps =
            |low, high, shift: u32| widths(low, high).map(|bits| registers(to.with_bits(bits << shift))).sum::<f32>();
        let (widening, narrowing) = (steps(from.bits(), to.bits(), 1), steps(to.bits(), from.bits(), 0));
        let depth = 2.0 * (from.bits().ilog2().abs_diff(to.bits().ilog2())) as f32;
        let widens = |user, op| match op {
            Op::Mul => graph.args(user).iter().all(|&factor| self.is_extension(factor)),
            _ => matches!(op, Op::Add | Op::Sub | Op::Shl),
        };
        let unpacked = to.is_scalable() && registers(from).max(registers(to)) == 1.0;
        Some(match op {
            Op::ZExt | Op::SExt if self.folds_into(node, &|_, op| matches!(op, Op::Offset(_))) && from.bits() >= 32 => {
                Usage::FREE
            }
            Op::ZExt | Op::SExt if unpacked && matches!(graph.op(source), Op::Load(_)) => Usage::FREE,
            Op::ZExt | Op::SExt if to.is_scalable() => (vector(to, 2.0) * widening).taking(depth),
            Op::ZExt | Op::SExt if self.folds_into(node, &widens) => {
                (on(Shift, to, 2.0) * (widening - registers(to))).taking(depth - 2.0)
            }
            Op::ZExt | Op::SExt => (on(Shift, to, 2.0) * widening).taking(depth),
            Op::Trunc if unpacked => Usage::FREE,
            Op::Trunc => (vector(to, 2.0) * narrowing).taking(depth),
            _ if !self.target.half_floats
                && [from, to].iter().any(|ty| ty.elem == Elem::Half)
                && !(from.is_float() && to.is_float()) =>
            {
                return None;
            }
            _ => {
                let wider = if from.bits() > to.bits() { from } else { to };
                let slots = if from.is_float() && to.is_float() { 2.0 } else { (64 / wider.bits()) as f32 };
                let moves = if unpacked || from.is_float() && to.is_float() && !to.is_scalable() {
                    0.0
                } else {
                    widening + narrowing
                };
                let saturates = to.is_scalable() && matches!(op, Op::FpToSiSat | Op::FpToUiSat);
                let tests = (self.comparison(from) + vector(to, 2.0)) * if saturates { 3.0 } else { 0.0 };
                (vector(to, 4.0).busy(Product, slots) + tests) * registers(wider) + vector(to, depth) * moves
            }
        })
    }

    fn comparison(&self, ty: Ty) -> Usage {
        match (ty.is_scalable(), ty.is_float()) {
            (true, true) => on(First, ty, 2.0),
            (true, false) => on(First, ty, 3.0).busy(Predicate, 1.0),
            (false, _) => vector(ty, 2.0),
        }
    }

    fn arithmetic(&self, node: NodeId) -> Option<Usage> {
        use crate::ir::{FloatPredicate as F, IntPredicate};
        let (graph, op, args, target) = (self.graph, self.graph.op(node), self.graph.args(node), self.target);
        let ty = graph.ty(if op == Op::Select { node } else { args[0] });
        let (plain, shift, bits) = (vector(ty, 2.0), on(Shift, ty, 2.0), ty.bits());
        let constant = args.get(1).and_then(|&arg| graph.constant(arg));
        let (lacks_sve2, lanes) = (ty.is_scalable() && !target.sve2, ty.count() as f32);
        let one_by_one = |each: Usage| (each + on(Table, ty, 2.0) * 2.0 + Usage::one(Predicate, 3.0)) * lanes;
        let high_product = if ty.is_scalable() || bits == 64 {
            on(Product, ty, 4.0).busy(Product, (bits / 64) as f32)
        } else {
            on(Product, ty, 3.0) * 2.0 + plain
        };
        if op != Op::Select && (ty.elem == Elem::BFloat || ty.elem == Elem::Half && !target.half_floats) {
            return None;
        }
        let is_compare = |node| matches!(graph.op(node), Op::ICmp(_) | Op::FCmp(_));
        Some(
            match op {
                _ if ty.is_bool() && !ty.is_scalable() => plain,
                Op::And if ty.is_bool() && is_compare(args[1]) && self.only_user(args[1]).is_some() => Usage::FREE,
                _ if ty.is_bool() => Usage::one(Predicate, 1.0),
                Op::Offset(_) if self.folds_into(node, &|_, op| op.mem().is_some()) => Usage::FREE,
                Op::Offset(_) => vector(graph.ty(node), 2.0) * (2.0 * registers(graph.ty(node))),
                Op::ICmp(IntPredicate::NE) | Op::FCmp(F::UNE | F::ULT | F::ULE | F::UGT | F::UGE)
                    if !ty.is_scalable() =>
                {
                    plain * 1.5
                }
                Op::FCmp(F::ONE | F::UEQ | F::ORD | F::UNO) => self.comparison(ty) * 2.0 + plain,
                Op::ICmp(_) | Op::FCmp(_) => self.comparison(ty),
                // SVE's operations can leave their first operand in the inactive lanes.
                Op::Select
                    if ty.is_scalable()
                        && graph.args(args[1]).contains(&args[2])
                        && self.only_user(args[1]).is_some() =>
                {
                    Usage::FREE
                }
                Op::Mul if constant.is_some_and(u64::is_power_of_two) => shift,
                Op::Mul | Op::MulHigh { .. } if bits == 64 && !target.sve => one_by_one(Usage::one(Multiply, 3.0)),
                Op::Mul if self.only_user(node).is_some_and(|user| graph.op(user) == Op::Add) => {
                    Usage::FREE.busy(Product, (1 + bits / 64) as f32).taking(2.0)
                }
                Op::Mul => on(Product, ty, 4.0).busy(Product, (bits / 64) as f32),
                Op::MulHigh { .. } => high_product,
                Op::DoubledMulHigh { .. }
                    if lacks_sve2 || ty.count() * bits < if ty.is_scalable() { 128 } else { 64 } =>
                {
                    return None;
                }
                Op::DoubledMulHigh { .. } => on(Product, ty, 4.0),
                Op::UDiv | Op::URem if constant.is_some_and(u64::is_power_of_two) => shift,
                _ if op.is_division() && constant.is_some() && (bits < 64 || target.sve) => {
                    high_product
                        + shift * 2.0
                        + if matches!(op, Op::URem | Op::SRem) { on(Product, ty, 4.0) } else { Usage::FREE }
                }
                _ if op.is_division() && !target.sve => one_by_one(Usage::one(Predicate, 12.0).busy(Predicate, 9.0)),
                _ if op.is_division() => {
                    on(First, ty, 12.0).busy(First, if bits == 64 { 19.0 } else { 10.0 }) * (32 / bits).max(1) as f32
                }
                Op::LShr | Op::AShr if self.shift_fuses(node) => Usage::FREE,
                // NEON shifts left by the negated count.
                Op::LShr | Op::AShr if !ty.is_scalable() && !matches!(graph.op(args[1]), Op::Const(_) | Op::Splat) => {
                    plain + shift
                }
                Op::Shl | Op::LShr | Op::AShr => shift,
                Op::SMin | Op::SMax | Op::UMin | Op::UMax if bits == 64 && !ty.is_scalable() => plain + plain,
                Op::Average { .. } if lacks_sve2 || bits == 64 && !ty.is_scalable() => plain * 2.0 + shift + plain,
                Op::PopCount if !ty.is_scalable() => (0..(bits / 8).ilog2()).fold(plain, |sum, _| sum + plain),
                Op::LeadingZeros | Op::TrailingZeros if bits == 64 && !target.sve => one_by_one(INTEGER),
                Op::TrailingZeros | Op::BitReverse => plain + plain,
                Op::FunnelLeft | Op::FunnelRight if graph.constant(args[2]).is_some() => shift + shift,
                Op::FunnelLeft | Op::FunnelRight => shift * 3.0 + plain * 3.0,
                Op::FMul | Op::FNeg if self.fuses(node) => Usage::FREE,
                Op::FMul => vector(ty, 3.0),
                Op::Fma | Op::FMulAdd => vector(ty, 4.0),
                Op::FDiv | Op::Sqrt => self.division(ty),
                Op::Floor | Op::Ceil | Op::FTrunc | Op::Round | Op::RoundEven | Op::Rint | Op::NearbyInt => {
                    vector(ty, 4.0).busy(Product, (64 / bits) as f32)
                }
                _ => plain,
            } * registers(ty),
        )
    }

    fn intrinsic(&self, node: NodeId, intrinsic: Intrinsic) -> Option<Usage> {
        use Intrinsic::*;
        let (graph, target, args) = (self.graph, self.target, self.graph.args(node));
        let ty = [node]
            .iter()
            .chain(args.iter().rev())
            .map(|&node| graph.ty(node))
            .find(|ty| ty.is_vector())
            .unwrap_or(Ty::I64);
        let (plain, lanes) =
            (vector(ty, 2.0), (ty.count() * if ty.is_scalable() { target.core.vscale } else { 1 }) as f32);
        let permute = if ty.is_bool() { PREDICATE_PERMUTE } else { plain };
        let to_integer = on(Table, ty, 2.0);
        let in_steps = |step: Usage| (0..lanes.log2() as u32).fold(Usage::FREE, |sum, _| sum + plain + step);
        let structure = |access: Usage, fields: f32, slots: f32| {
            access.stalling(1.0 / fields - 1.0) * fields + (plain * slots).stalling(-slots)
        };
        let data = args.first().map_or(ty, |&first| graph.ty(first));
        Some(match intrinsic {
            Hide => Usage::FREE,
            StepVector => vector(ty, 4.0),
            LaneMask if args.iter().all(|&arg| graph.constant(arg).is_some()) => PREDICATE_PERMUTE.taking(0.0),
            LaneMask => Usage::one(Predicate, 3.0),
            Reverse | SveZipLow | SveZipHigh | SveUnzipEven | SveUnzipOdd => permute,
            SpliceRight if ty.is_bool() => on(First, ty, 3.0) * 2.0 + plain * 2.0,
            // Before SVE2 it overwrites an operand, which must be copied.
            SpliceRight if !target.sve2 => on(First, ty, 3.0) + plain,
            SpliceRight => on(First, ty, 3.0),
            FirstActive => PREDICATE_PERMUTE + PREDICATE_PERMUTE,
            _ if ty.elem == Elem::BFloat || ty.elem == Elem::Half && !target.half_floats => return None,
            ReduceAnd | ReduceOr if ty.is_bool() && ty.is_scalable() => PREDICATE_PERMUTE,
            ReduceFAdd if !graph.flags(node).has(Flags::REASSOCIATE) && ty.is_scalable() => {
                vector(ty, 1.5 * lanes + 1.0).busy(First, lanes)
            }
            ReduceFAdd if !graph.flags(node).has(Flags::REASSOCIATE) => {
                (plain * (2.0 * lanes - 1.0)).taking(2.0 * lanes)
            }
            ReduceFAdd => in_steps(Usage::FREE),
            ReduceMul | ReduceFMul if ty.is_scalable() => (plain * 20.0).taking(30.0),
            ReduceMul | ReduceFMul => in_steps(on(Product, ty, 4.0)) + to_integer,
            ReduceAnd | ReduceOr | ReduceXor if !target.sve || ty.is_bool() => {
                plain * 2.0 + to_integer + (0..3).fold(Usage::FREE, |sum, _| sum + INTEGER)
            }
            ReduceMinNum | ReduceMaxNum | ReduceMinimum | ReduceMaximum => vector(ty, 4.0) * 2.0,
            ReduceAdd | ReduceAnd | ReduceOr | ReduceXor | ReduceSMin | ReduceSMax | ReduceUMin | ReduceUMax => {
                on(Shift, ty, if ty.is_scalable() { 6.0 } else { 1.0 + lanes.log2() }) + to_integer
            }
            NeonUDot | NeonSDot | NeonUSDot | SveUDot | SveSDot | SveUSDot if ty.bits() == 64 => on(Product, ty, 4.0),
            NeonUDot | NeonSDot | NeonUSDot | SveUDot | SveSDot | SveUSDot => vector(ty, 3.0),
            NeonUAddPairs | NeonSAddPairs if self.only_user(node).is_some_and(|user| graph.op(user) == Op::Add) => {
                Usage::FREE.busy(Shift, 1.0).taking(2.0)
            }
            NeonUAddPairs | NeonSAddPairs | NeonAddPairs | NeonMaxPairs | SveTbl | SveDupQuad => plain,
            SveUAccumulatePairs | SveSAccumulatePairs => on(Shift, ty, 4.0),
            NeonNarrowSigned | NeonNarrowUnsigned | NeonNarrowToUnsigned => on(Shift, ty, 4.0),
            NeonTbl1 | NeonTbl2 => on(Table, ty, 2.0),
            NeonTbl3 => on(Table, ty, 4.0) * 2.0,
            NeonTbl4 => on(Table, ty, 4.0) * 3.0,
            NeonCmla0 | NeonCmla90 | NeonCmla270 | NeonCadd90 | NeonCadd270 if ty.count() * ty.bits() < 64 => {
                return None;
            }
            NeonCmla0 | NeonCmla90 | NeonCmla270 => vector(ty, 4.0),
            NeonCadd90 | NeonCadd270 => vector(ty, 3.0),
            NeonLd2r | NeonLd3r | NeonLd4r | NeonLd3Lane => {
                let fields = graph.ty(node).fields as f32;
                load(ty).taking(8.0).busy(Load, fields - 2.0).busy(Neon, fields).stalling(fields)
            }
            NeonLd2 | SveLd2 => structure(load(ty), 2.0, 2.0),
            NeonLd3 | SveLd3 => structure(load(ty), 3.0, 3.0),
            NeonLd4 | SveLd4 => structure(load(ty), 4.0, 8.0).stalling(30.0),
            NeonSt2 | SveSt2 => structure(store(data), 2.0, 2.0).busy(Table, 2.0),
            NeonSt3 => structure(store(data), 3.0, 3.0).busy(Table, 3.0),
            NeonSt4 => structure(store(data), 4.0, 8.0).busy(Table, 8.0),
            SveSt3 => structure(store(data), 3.0, 6.0).busy(Table, 6.0),
            SveSt4 => structure(store(data), 4.0, 14.0).busy(Table, 14.0),
            SveLastActive | SveCompact => on(First, ty, 3.0),
            SveToSigned | SveToUnsigned => vector(ty, 4.0).busy(Product, (64 / ty.bits()) as f32),
            SveInsert => vector(ty, 5.0).busy(Predicate, 1.0),
            SveReduceAnd | SveReduceOr | SveReduceXor => vector(data, 6.0) + to_integer,
            SveCountDoublewords => INTEGER,
            SveCount | SveTestLast => PREDICATE_PERMUTE,
            SveNotEqual => self.comparison(graph.ty(args[1])),
            SveMatch => on(First, ty, 2.0).busy(Predicate, 1.0),
            SveNonFaultingLoad => load(ty),
            SveSetFaults | SveReadFaults => Usage::one(Predicate, 2.0),
        })
    }
}
