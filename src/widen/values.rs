//! Widens the values that are computed lane by lane.

use super::registers::chunk;
use super::{Wide, Widener};
use crate::ir::{Flags, Intrinsic, Lanes, NodeId, Op, Range, Ty};

impl Widener<'_, '_> {
    /// The value of a region's node that is the same in all lanes.
    pub(super) fn scalar(&mut self, node: NodeId) -> NodeId {
        if self.is_invariant(node) {
            return node;
        }
        if let Some(&known) = self.scalars.get(&node) {
            return known;
        }
        let (op, ty, flags) = (self.op(node), self.ty(node), self.flags(node).without(Flags::NO_WRAP));
        let scalar = if let Op::Load(_) = op {
            self.load_uniform(node)
        } else {
            let args: Vec<_> = self.owned_args(node).iter().map(|&arg| self.scalar(arg)).collect();
            self.locate(node);
            if op == Op::Induction {
                self.advance(args[0], args[1], args[2])
            } else {
                self.make_flagged(op, ty, flags, &args)
            }
        };
        self.scalars.insert(node, scalar);
        scalar
    }

    /// New nodes get the source location of `node`.
    pub(super) fn locate(&mut self, node: NodeId) {
        self.graph.source = self.source_of(node).or(self.source);
    }

    pub(super) fn broadcast(&mut self, scalar: NodeId) -> Wide {
        let lanes = chunk(self.step.lanes, self.bits(scalar));
        vec![self.splat(scalar, lanes); (self.step.lanes.count / lanes.count) as usize]
    }

    /// The value of a region's node in all lanes.
    pub(super) fn wide(&mut self, node: NodeId) -> Wide {
        if let Some(known) = self.wide.get(&node) {
            return known.clone();
        }
        self.locate(node);
        let value = match self.op(node) {
            _ if self.bits(node) > 64 => self.unsupported_value(Ty::I64),
            Op::Load(_)
                if !self.varies(node)
                    && let Some(value) = self.load_replicated(node) =>
            {
                value
            }
            _ if !self.varies(node) => {
                let scalar = self.scalar(node);
                self.broadcast(scalar)
            }
            _ if self.serial.contains(&node) => self.serial_value(node),
            Op::Held(_) => self.unsupported_value(self.ty(node)),
            _ if let Some(value) = self.permuted_value(node) => value,
            Op::Load(_) => self.load_value(node, self.bits(node)),
            Op::Phi(_) => self.carried_value(node, false),
            Op::Running => self.carried_value(self.arg(node, 0), true),
            Op::Tally(_) => self.tally_lanes(node, 64),
            Op::Trunc if matches!(self.op(self.arg(node, 0)), Op::Tally(_)) && self.bits(node) >= 8 => {
                self.tally_lanes(self.arg(node, 0), self.bits(node))
            }
            Op::Trunc if let Some(value) = self.narrow_count(node) => value,
            Op::Below => {
                let (mask, lanes, bits) =
                    (self.narrowed_by(&Default::default(), node), self.step.lanes, self.mask_bits);
                self.booleans(&mask, lanes, bits)
            }
            Op::InSet(_) => self.in_set(node),
            // A lane past an exit may have any divisor.
            Op::Divisor(_) if self.speculating => self.unsupported_value(self.ty(node)),
            Op::Iteration => {
                let (zero, one) = (self.index(0), self.index(1));
                self.count_up(zero, one)
            }
            Op::PerLane => self.per_lane(node),
            Op::Lookup(_) => self.look_up(node),
            // Complex instructions take the real part first.
            Op::Call(_) if self.step.backward || self.step.lanes.scalable => self.unsupported_value(self.ty(node)),
            Op::Pick(_) => self.pick(node),
            Op::Induction => self.induction(node),
            Op::Divisor(level) => {
                let (predicate, divisor) = (self.arg(node, 0), self.arg(node, 1));
                let mask = self.narrowed_by(&self.live[level as usize].clone(), predicate);
                let (one, divisor) = (self.int_like(divisor, 1), self.wide(divisor));
                self.keep(&mask, &divisor, one)
            }
            op if op.is_cast() => self.cast(node),
            _ => self.lanewise(node),
        };
        self.wide.insert(node, value.clone());
        value
    }

    pub(super) fn unsupported_value(&mut self, ty: Ty) -> Wide {
        let scalar = self.unsupported(ty);
        self.broadcast(scalar)
    }

    fn lanewise(&mut self, node: NodeId) -> Wide {
        let (op, ty, flags, args) =
            (self.op(node), self.ty(node), self.flags(node).without(Flags::NO_WRAP), self.owned_args(node));
        if args.iter().any(|&arg| self.bits(arg) > 64) {
            return self.unsupported_value(ty);
        }
        let values: Vec<_> = args.iter().map(|&arg| self.wide(arg)).collect();
        self.locate(node);
        // SVE's conditions meet in the wider lanes, and NEON's in the fewer registers.
        let is_fixed = !self.step.lanes.scalable;
        let counts = |booleans: bool| {
            let wanted = args
                .iter()
                .zip(&values)
                .filter(|&(&arg, _)| if booleans { self.varies(arg) } else { !self.ty(arg).is_bool() });
            let counts = wanted.map(|(_, value)| self.ty(value[0]).count());
            if booleans && is_fixed { counts.max() } else { counts.min() }
        };
        let lanes = self.step.lanes.with_count(counts(false).or(counts(true)).expect("an operand varies"));
        let values: Vec<_> = values.iter().map(|value| self.regroup(value, lanes.count)).collect();
        let vector = |index: usize| {
            let args: Vec<_> = values.iter().map(|value| value[index]).collect();
            self.make_flagged(op, ty.vector(lanes), flags, &args)
        };
        (0..values[0].len()).map(vector).collect()
    }

    fn cast(&mut self, node: NodeId) -> Wide {
        let (op, to, from) = (self.op(node), self.ty(node), self.arg(node, 0));
        if self.bits(from) > 64 {
            return self.unsupported_value(to);
        }
        // SVE extends as it loads. The taps of a sliding window share their halves, if those are loaded apart.
        let in_parts = self.step.lanes.scalable || op == Op::FpExt && self.is_in_window(from);
        if in_parts && to.bits() > self.bits(from) && self.is_contiguous_load(from) {
            let loaded = self.load_value(from, to.bits());
            return loaded.iter().map(|&part| self.cast_vector(op, part, to)).collect();
        }
        if op == Op::Trunc
            && let Some(value) = self.saturating_narrow(from, to.bits())
        {
            return value;
        }
        let value = self.wide(from);
        self.locate(node);
        if matches!(op, Op::ZExt | Op::SExt)
            && !self.step.lanes.scalable
            && (8..=to.bits() / 4).contains(&self.bits(from))
        {
            let doubled = self.double_by_zips(&value, op == Op::SExt, to.bits() / 2);
            return self.convert(op, &doubled, to);
        }
        if matches!(op, Op::FpToSiSat | Op::FpToUiSat)
            && let Some(value) = self.saturating_conversion(&value, to.bits(), op == Op::FpToSiSat)
        {
            return value;
        }
        if matches!(op, Op::FpToSi | Op::FpToUi) && (8..self.bits(from)).contains(&to.bits()) {
            // In one step, LLVM 22 gets this wrong on big-endian targets.
            let whole = Ty::int(self.bits(from));
            let whole = self.convert(op, &value, whole);
            return self.resize_all(&whole, to.bits(), false);
        }
        self.convert(op, &value, to)
    }

    /// Extends lanes to `bits` by zipping them with zeros. Of a chain of extensions, LLVM would make one from a quarter
    /// of a register, for which it has no good code.
    fn double_by_zips(&mut self, value: &[NodeId], signed: bool, bits: u32) -> Wide {
        let (mut value, own) = (value.to_vec(), self.bits(value[0]));
        while self.bits(value[0]) < bits {
            let zeros = vec![self.int_like(value[0], 0); value.len()];
            let fields = if signed != self.target.big_endian { [zeros, value] } else { [value, zeros] };
            let zipped = self.zip(&fields);
            let ty = self.ty(zipped[0]);
            value = zipped
                .into_iter()
                .map(|pairs| self.reinterpret(pairs, ty.with_bits(2 * ty.bits()).with_count(ty.count() / 2)))
                .collect();
        }
        value
            .into_iter()
            .map(|vector| self.with(Op::AShr, vector, if signed { (bits - own).into() } else { 0 }))
            .collect()
    }

    /// SVE's conversions saturate by themselves, which LLVM 22 makes no use of.
    fn saturating_conversion(&mut self, value: &[NodeId], bits: u32, signed: bool) -> Option<Wide> {
        let (from, limits) = (self.ty(value[0]), Range::all(bits, signed));
        let fits = from.is_scalable() && self.fills_register(value[0]) && !self.target.avx512;
        (fits && from.bits() >= 32 && (8..=from.bits()).contains(&bits)).then_some(())?;
        let (ty, intrinsic) =
            (from.with_bits(from.bits()), if signed { Intrinsic::SveToSigned } else { Intrinsic::SveToUnsigned });
        let convert = |&vector: &NodeId| {
            let args = [self.poison(ty), self.int(ty.with_bits(1), 1), vector];
            let whole = self.call(intrinsic, ty, &args);
            let below = self.with(if signed { Op::SMin } else { Op::UMin }, whole, limits.high as i64);
            self.with(if signed { Op::SMax } else { Op::UMax }, below, limits.low as i64)
        };
        let clamped: Wide = value.iter().map(convert).collect();
        Some(self.resize_all(&clamped, bits, false))
    }

    /// Truncates a value that is clamped to the narrower type, with NEON's instructions that do both.
    fn saturating_narrow(&mut self, clamped: NodeId, bits: u32) -> Option<Wide> {
        let (inner, limits) = self.clamp(clamped).filter(|_| !self.step.lanes.scalable && bits >= 8)?;
        let unclamped = self.range_as(inner, true);
        let signed = [false, true]
            .into_iter()
            .find(|&signed| limits.cut(unclamped) == Range::all(bits, signed).cut(unclamped))?;
        let (mut value, mut from_signed) = (self.wide(inner), true);
        while self.bits(value[0]) > bits {
            let intrinsic = match (from_signed, signed) {
                (true, true) => Intrinsic::NeonNarrowSigned,
                (true, false) => Intrinsic::NeonNarrowToUnsigned,
                (false, _) => Intrinsic::NeonNarrowUnsigned,
            };
            let narrow = |&vector: &NodeId| {
                let (lanes, whole) = (self.lanes_of(vector), self.pad(vector));
                let ty = self.ty(whole).with_bits(self.bits(whole) / 2);
                let half = self.call(intrinsic, ty, &[whole]);
                self.slice(half, 0, lanes)
            };
            let halves: Wide = value.iter().map(narrow).collect();
            (value, from_signed) = (self.in_registers(&halves), signed);
        }
        Some(value)
    }

    pub(super) fn cast_vector(&mut self, op: Op, vector: NodeId, to: Ty) -> NodeId {
        let ty = self.ty(vector).holding(to);
        self.make(op, ty, &[vector])
    }

    fn induction(&mut self, node: NodeId) -> Wide {
        let [start, step, counter] = self.matching(node, Op::Induction).expect("an induction");
        if self.op(counter) == Op::Iteration && !self.varies(start) {
            let (start, step) = (self.scalar(start), self.scalar(step));
            return self.count_up(start, step);
        }
        let spelled_out = self.advance(start, step, counter);
        self.wide(spelled_out)
    }

    /// The low bits of an induction are counted in narrow lanes from the start.
    fn narrow_count(&mut self, low: NodeId) -> Option<Wide> {
        let (whole, bits) = (self.arg(low, 0), Some(self.bits(low)).filter(|&bits| bits >= 8)?);
        let line = match self.matching(whole, Op::Induction) {
            Some([start, step, counter]) if self.op(counter) == Op::Iteration && !self.varies(start) => [start, step],
            _ => (self.op(whole) == Op::Iteration).then(|| [self.index(0), self.index(1)])?,
        };
        let [start, step] = line.map(|part| {
            let part = self.scalar(part);
            self.resize(part, bits, false)
        });
        Some(self.count_up(start, step))
    }

    /// `start + step * iteration`, for a plan's scalars.
    pub(super) fn count_up(&mut self, start: NodeId, step: NodeId) -> Wide {
        let (first, bits) = (self.first_iteration(), self.bits(step));
        let here = self.advance(start, step, first);
        let distances = self.lane_distances(step, bits);
        let here = self.broadcast(here);
        let op = if self.ty(start).is_int() { Op::Add } else { Op::Offset(1) };
        self.combine(op, &here, &distances)
    }

    /// How far each lane is from lane zero, if an iteration moves by `step`.
    pub(super) fn lane_distances(&mut self, step: NodeId, bits: u32) -> Wide {
        let lanes = chunk(self.step.lanes, bits);
        let step = self.resize(step, bits, true);
        let step = if self.step.backward { self.negate(step) } else { step };
        let total = self.step.lanes.count;
        let vector = |start: u32| {
            let ty = Ty::int(bits).vector(lanes);
            if let (Some(step), false) = (self.constant(step), lanes.scalable) {
                return self
                    .constants(ty, (start..start + lanes.count).map(|lane| Some(step.wrapping_mul(lane.into()))));
            }
            let (numbers, steps) = (self.lane_numbers(ty), self.splat(step, lanes));
            let within = self.mul(numbers, steps);
            let (skipped, zero) = (self.lane_count(Lanes { count: start, ..lanes }, 1), self.int_like(step, 0));
            let skipped = self.advance(zero, step, skipped);
            let skipped = self.splat(skipped, lanes);
            self.add(within, skipped)
        };
        (0..total).step_by(lanes.count as usize).map(vector).collect()
    }
}
