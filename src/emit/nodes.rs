//! The instructions for each node. Wrap flags and `inbounds` are never set.

use super::Emitter;
use crate::ir::{Graph, IntPredicate, Intrinsic, Map, NAMED, NodeId, Op, Schedule, Set, Ty};
use crate::llvm::{Opcode, Value};
use crate::target::REGISTER_BITS;

impl Emitter<'_> {
    pub(super) fn node(&mut self, node: NodeId) {
        let at_hand = self.graph.at_hand(node).map(|value| *self.renamed.get(&value).unwrap_or(&value));
        let value = at_hand.unwrap_or_else(|| {
            self.builder.locate(self.graph.source_of(node).unwrap_or(self.model));
            let args: Vec<_> = self.graph.args(node).iter().map(|arg| self.values[arg]).collect();
            let args = self.hide_operands(node, args);
            let value = self.instruction(node, &args);
            if self.graph.flags(node).fast_math() != 0 && !args.contains(&value) {
                self.builder.set_fast_math(value, self.graph.flags(node).fast_math());
            }
            if self.pinned.contains(&node) { self.builder.freeze(value) } else { value }
        });
        self.values.insert(node, value);
    }

    /// On big-endian targets, LLVM 22 looks into the wrong half of a factor of `umull2`, and of a vector that it reduces
    /// bitwise in a general register. A saturating addition of zero hides where such an operand comes from.
    fn hide_operands(&self, node: NodeId, args: Vec<Value>) -> Vec<Value> {
        let sizes: &[u32] = match self.graph.op(node) {
            _ if !self.target.big_endian => return args,
            Op::Mul | Op::MulHigh { .. } => &[REGISTER_BITS],
            Op::Call(Intrinsic::ReduceAnd | Intrinsic::ReduceOr | Intrinsic::ReduceXor) => {
                &[REGISTER_BITS / 2, REGISTER_BITS]
            }
            _ => return args,
        };
        let ty = self.graph.ty(self.graph.arg(node, 0));
        if ty.is_scalable() || !ty.is_vector() || ty.is_bool() || !sizes.contains(&(ty.count() * ty.bits())) {
            return args;
        }
        let zero = self.builder.constant(ty, 0);
        args.into_iter().map(|operand| self.builder.call("llvm.aarch64.neon.suqadd", ty, &[operand, zero])).collect()
    }

    fn instruction(&self, node: NodeId, args: &[Value]) -> Value {
        let (graph, builder, op, ty) = (self.graph, &self.builder, self.graph.op(node), self.graph.ty(node));
        let arg_ty = |index| graph.ty(graph.arg(node, index));
        let known_vscale = if self.target.avx512 && ty.is_scalable() { self.target.core.vscale } else { 1 };
        let index = |lane: u32| builder.constant(Ty::I64, (lane * known_vscale).into());
        let lanes = |range: std::ops::Range<u32>| {
            builder.constants(Ty::I32.with_count(range.len() as u32), range.map(|lane| Some(lane.into())))
        };
        match op {
            Op::Const(bits) => builder.constant(ty, bits),
            Op::Consts(list) => builder.constants(ty, graph.list(list).iter().copied()),
            Op::Poison => builder.poison(ty),
            Op::And if ty.is_bool() => builder.select(args[0], args[1], builder.constant(ty, 0)),
            Op::Or if ty.is_bool() => builder.select(args[0], builder.constant(ty, 1), args[1]),
            Op::ICmp(predicate) => builder.compare_ints(predicate, args[0], args[1]),
            Op::FCmp(predicate) => builder.compare_floats(predicate, args[0], args[1]),
            Op::Select => builder.select(args[0], args[1], args[2]),
            Op::FNeg => builder.negate_float(args[0]),
            Op::Freeze => builder.freeze(args[0]),
            Op::Offset(scale) => builder.offset(args[0], args[1], scale),
            // LLVM cannot legalize scalable lanes of 128 bits, should it move the wide product about.
            Op::MulHigh { signed } if ty.is_scalable() && ty.bits() == 64 && !self.target.avx512 => {
                let (sign, all) = (if signed { "s" } else { "u" }, builder.constant(ty.with_bits(1), 1));
                builder.call(&format!("llvm.aarch64.sve.{sign}mulh.u"), ty, &[all, args[0], args[1]])
            }
            Op::Average { .. } | Op::AbsDiff { .. } | Op::MulHigh { .. } => self.composite(op, ty, args[0], args[1]),
            Op::DoubledMulHigh { round } => {
                let (family, rounding) = (if ty.is_scalable() { "sve" } else { "neon" }, if round { "r" } else { "" });
                builder.call(&format!("llvm.aarch64.{family}.sq{rounding}dmulh"), ty, args)
            }
            Op::Abs | Op::LeadingZeros | Op::TrailingZeros => {
                builder.call(name(op), ty, &[args[0], builder.constant(Ty::BOOL, 0)])
            }
            Op::Load(_) | Op::EntryLoad(_) | Op::Store(_) | Op::Effect(..) => self.access(node, args),
            Op::Scaled(count) if self.target.avx512 => {
                builder.constant(ty, (count * i64::from(self.target.core.vscale)) as u64)
            }
            // LLVM's own lane mask would compare 64-bit lanes.
            Op::Call(Intrinsic::LaneMask) if self.target.avx512 => {
                let left = builder.call(name(Op::USubSat), Ty::I64, &[args[1], args[0]]);
                let length = builder.call(name(Op::UMin), Ty::I64, &[left, index(ty.count())]);
                let lengths = builder.splat(builder.cast(Opcode::Trunc, length, Ty::I8), ty.with_bits(8));
                builder.compare_ints(
                    IntPredicate::ULT,
                    builder.call(Intrinsic::StepVector.name(), ty.with_bits(8), &[]),
                    lengths,
                )
            }
            // With a call of its own, each multiple becomes one `cntw` or `rdvl`.
            Op::Scaled(count) => {
                builder.binary(Opcode::Mul, builder.call("llvm.vscale", ty, &[]), builder.constant(ty, count as u64))
            }
            Op::Splat => builder.splat(args[0], ty),
            Op::Shuffle(list) => {
                builder.shuffle(args[0], args[1], builder.constants(ty.with_bits(32), graph.list(list).iter().copied()))
            }
            Op::Extract => builder.extract(args[0], args[1]),
            Op::Insert => builder.insert(args[0], args[1], args[2]),
            Op::Field(field) => builder.field(args[0], field),
            Op::Slice(start) if arg_ty(0).is_scalable() => {
                builder.call("llvm.vector.extract", ty, &[args[0], index(start)])
            }
            Op::Slice(start) => builder.shuffle(args[0], builder.poison(arg_ty(0)), lanes(start..start + ty.count())),
            Op::Embed => builder.call("llvm.vector.insert", ty, &[args[0], args[1], index(0)]),
            Op::Concat if ty.is_scalable() => {
                let insert =
                    |whole, (start, &part)| builder.call("llvm.vector.insert", ty, &[whole, part, index(start)]);
                (0..).step_by(arg_ty(0).count() as usize).zip(args).fold(builder.poison(ty), insert)
            }
            Op::Concat => {
                let (mut parts, mut count) = (args.to_vec(), arg_ty(0).count());
                while parts.len() > 1 {
                    count *= 2;
                    parts = parts.chunks(2).map(|pair| builder.shuffle(pair[0], pair[1], lanes(0..count))).collect();
                }
                parts[0]
            }
            Op::Call(intrinsic) => builder.call(intrinsic.name(), ty, args),
            _ => match op.opcode() {
                Some(opcode) if op.is_cast() => builder.cast(opcode, args[0], ty),
                Some(opcode) => builder.binary(opcode, args[0], args[1]),
                None => builder.call(name(op), ty, args),
            },
        }
    }

    /// Spells an operation in the way that the back end knows, for NEON and SVE alike.
    fn composite(&self, op: Op, ty: Ty, a: Value, b: Value) -> Value {
        let (builder, wide) = (&self.builder, ty.with_bits(2 * ty.bits()));
        let extended =
            |signed| [a, b].map(|value| builder.cast(if signed { Opcode::SExt } else { Opcode::ZExt }, value, wide));
        let (result, shift) = match op {
            Op::Average { signed, round } => {
                let [a, b] = extended(signed);
                let sum = builder.binary(Opcode::Add, a, b);
                (if round { builder.binary(Opcode::Add, sum, builder.constant(wide, 1)) } else { sum }, 1)
            }
            Op::MulHigh { signed } => {
                let [a, b] = extended(signed);
                (builder.binary(Opcode::Mul, a, b), ty.bits())
            }
            _ => {
                let signed = op == Op::AbsDiff { signed: true };
                let [larger, smaller] = if signed { [Op::SMax, Op::SMin] } else { [Op::UMax, Op::UMin] }
                    .map(|op| builder.call(name(op), ty, &[a, b]));
                return builder.binary(Opcode::Sub, larger, smaller);
            }
        };
        builder.cast(Opcode::Trunc, builder.binary(Opcode::LShr, result, builder.constant(wide, shift.into())), ty)
    }

    fn access(&self, node: NodeId, args: &[Value]) -> Value {
        let (graph, builder, ty, mem) = (self.graph, &self.builder, self.graph.ty(node), self.graph.mem(node));
        let masked = |names: [&str; 2], operands: &[Value], address| {
            let call = builder.call(names[usize::from(graph.ty(graph.arg(node, 0)).is_vector())], ty, operands);
            builder.align_argument(call, address, mem.alignment);
            call
        };
        let plain = graph.args(node).get(1).is_none_or(|&mask| graph.ty(mask) == Ty::BOOL);
        let access = match graph.op(node) {
            Op::Effect(intrinsic, _) => builder.call(intrinsic.name(), ty, args),
            Op::Store(_) if plain => builder.store(args[2], args[0], mem.alignment),
            Op::Store(_) => masked(["llvm.masked.store", "llvm.masked.scatter"], &[args[2], args[0], args[1]], 1),
            _ if plain => builder.load(ty, args[0], mem.alignment),
            _ => masked(["llvm.masked.load", "llvm.masked.gather"], &[args[0], args[1], builder.constant(ty, 0)], 0),
        };
        if !matches!(
            graph.op(node),
            Op::Effect(Intrinsic::SveNonFaultingLoad | Intrinsic::SveSetFaults | Intrinsic::SveReadFaults, _)
        ) {
            builder.merge_alias_facts(access, &mem.origins, self.scoped);
        }
        access
    }
}

/// LLVM 22 merges a masked load into a select on its mask, even one that it forms itself, and so moves the load past
/// any stores in between. It then also forgets to extend the select's other value, if the load extends. These are the
/// masked loads whose values meet a condition only after a store, and those that extend and are selected.
pub(super) fn loads_to_pin(graph: &Graph, schedule: &Schedule) -> Set<NodeId> {
    let is_condition = |&node: &NodeId| {
        let extends = matches!(graph.op(node), Op::ZExt | Op::SExt);
        graph.ty(if extends { graph.arg(node, 0) } else { node }).is_bool() && graph.ty(node).is_scalable()
    };
    let is_masked_load = |node| matches!(graph.op(node), Op::Load(_)) && graph.ty(graph.arg(node, 1)).is_vector();
    let extending_load = |arm: NodeId| {
        let source =
            std::iter::successors(Some(arm), |&node| graph.op(node).is_cast().then(|| graph.arg(node, 0))).last();
        source.filter(|&load| is_masked_load(load) && graph.ty(load).count() * graph.bits(load) < REGISTER_BITS)
    };
    // For each value, how many stores follow its last meeting with a condition.
    let (mut stores, mut stores_after, mut pinned) = (0, Map::<NodeId, u32>::default(), Set::default());
    for &node in schedule.order.iter().flat_map(|&block| &schedule.nodes[block]).rev() {
        let (args, later) = (graph.args(node), stores_after.get(&node).copied());
        if graph.op(node) == Op::Select && !args[1..].iter().any(|&arm| graph.is_zero(arm)) {
            pinned.extend(args[1..].iter().copied().filter_map(extending_load));
        }
        if graph.op(node).mem().is_some() {
            pinned.extend((is_masked_load(node) && later.is_some_and(|later| later < stores)).then_some(node));
            stores += u32::from(graph.ty(node) == Ty::VOID);
        } else if let Some(count) = later.or(args.iter().any(is_condition).then_some(stores)) {
            for &arg in args {
                stores_after.entry(arg).and_modify(|known| *known = count.min(*known)).or_insert(count);
            }
        }
    }
    pinned
}

fn name(op: Op) -> &'static str {
    NAMED.iter().find(|&&(named, ..)| named == op).unwrap_or_else(|| unreachable!("{op:?} has no place in a plan")).1
}
