//! Simplifications that are made whenever a node is built. They keep plans for known counts free of dead work, so
//! that prices are those of the code that is left.

use super::{Flags, Graph, IntPredicate, NodeId, Op, PredicateExt, Ty};

pub fn low_bits(bits: u32) -> u64 {
    u64::MAX >> (64 - bits.min(64))
}

impl Graph {
    pub(super) fn fold(&mut self, op: Op, ty: Ty, flags: Flags, args: &[NodeId]) -> Option<NodeId> {
        if let Some(bits) = self.evaluate(op, ty, args) {
            return Some(self.int(ty, bits as i64));
        }
        match (op, args) {
            (Op::Select, &[condition, yes, no]) => self.fold_select(ty, condition, yes, no),
            (Op::ICmp(predicate), &[a, b]) => self.fold_compare(predicate, ty, a, b),
            (Op::Offset(scale), &[pointer, index]) => self.fold_offset(scale, pointer, index),
            (Op::Trunc | Op::ZExt | Op::SExt | Op::BitCast, &[value]) => self.fold_cast(op, ty, value),
            (Op::FNeg, &[value]) => match self.constant(value) {
                Some(bits) => Some(self.make(Op::Const(bits ^ 1 << (ty.bits() - 1)), ty, &[])),
                None => self.matching(value, Op::FNeg).map(|[inner]| inner),
            },
            (Op::Freeze, &[value]) => self.constant(value).map(|_| value),
            (Op::PerLane, &[first, ..]) => args.iter().all(|&arg| arg == first).then_some(first),
            (Op::Splat, &[value]) => self.constant(value).map(|bits| self.make(Op::Const(bits), ty, &[])),
            (Op::Slice(start), &[vector]) => self.fold_slice(start, ty, vector),
            (Op::Concat, _) => self.fold_concat(ty, args),
            (_, &[a, b]) if op.is_associative() && self.is_identity(op, flags, b) => Some(a),
            (_, &[a, b]) if ty.is_int() && ty.bits() <= 64 => self.fold_binary(op, ty, a, b),
            _ => None,
        }
    }

    fn is_identity(&self, op: Op, flags: Flags, node: NodeId) -> bool {
        self.bits(node) <= 64 && self.constant(node) == Some(Graph::identity_bits(op, self.ty(node), flags))
    }

    fn evaluate(&self, op: Op, ty: Ty, args: &[NodeId]) -> Option<u64> {
        let (&first, &last) = (args.first()?, args.last()?);
        let (a, b) = (self.constant(first)?, self.constant(last)?);
        if !ty.is_int() || ty.bits() > 64 || args.len() > 2 || !self.ty(first).is_int() {
            return None;
        }
        let (signed_a, signed_b) = (self.signed_constant(first)?, self.signed_constant(last)?);
        let shift = Some(b).filter(|&count| count < ty.bits().into());
        Some(match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::UDiv => a.checked_div(b)?,
            Op::URem => a.checked_rem(b)?,
            Op::SDiv => signed_a.checked_div(signed_b)? as u64,
            Op::SRem => signed_a.checked_rem(signed_b)? as u64,
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Shl => a << shift?,
            Op::LShr => a >> shift?,
            Op::AShr => (signed_a >> shift?) as u64,
            Op::UMin => a.min(b),
            Op::UMax => a.max(b),
            Op::SMin => signed_a.min(signed_b) as u64,
            Op::SMax => signed_a.max(signed_b) as u64,
            Op::USubSat => a.saturating_sub(b),
            Op::Abs => signed_a.unsigned_abs(),
            Op::Trunc | Op::ZExt => a,
            Op::SExt => signed_a as u64,
            _ => return None,
        })
    }

    fn fold_binary(&mut self, op: Op, ty: Ty, a: NodeId, b: NodeId) -> Option<NodeId> {
        let ones = low_bits(ty.bits());
        match (op, self.constant(b)) {
            (Op::Shl | Op::LShr | Op::AShr | Op::USubSat, Some(0)) | (Op::UDiv | Op::SDiv, Some(1)) => Some(a),
            (Op::Mul | Op::And | Op::UMin, Some(0)) => Some(b),
            (Op::Or, Some(bits)) if bits == ones => Some(b),
            (Op::Sub, Some(0)) => Some(a),
            (Op::Mul, Some(factor)) if let Op::Scaled(count) = self.op(a) => {
                Some(self.make(Op::Scaled(count.wrapping_mul(factor as i64)), ty, &[]))
            }
            (Op::Sub, _) if a == b => Some(self.int(ty, 0)),
            (Op::Sub, None)
                if !self.varies(a)
                    && let Some([sum, more]) = self.matching(a, Op::Add) =>
            {
                let rest = self.fold_binary(Op::Sub, ty, sum, b)?;
                Some(self.add(rest, more))
            }
            (Op::Add, Some(outer)) if !self.varies(a) || ty.bits() == 64 => {
                let (value, inner) = self.with_constant(a, Op::Add)?;
                Some(self.add_constant(value, inner.wrapping_add(outer) as i64))
            }
            (Op::Xor, Some(1)) if ty.is_bool() => {
                let inverse = match self.op(a) {
                    Op::ICmp(predicate) => Op::ICmp(predicate.inverse()),
                    Op::FCmp(predicate) => Op::FCmp(predicate.inverse()),
                    _ => return self.with_constant(a, Op::Xor).map(|(value, _)| value),
                };
                Some(self.make_flagged(inverse, ty, self.flags(a), &self.owned_args(a)))
            }
            (Op::UMin, Some(most)) if !ty.is_vector() && self.range_as(a, false).high <= most.into() => Some(a),
            _ => (a == b && op.is_idempotent()).then_some(a),
        }
    }

    fn fold_select(&mut self, ty: Ty, condition: NodeId, yes: NodeId, no: NodeId) -> Option<NodeId> {
        if let Some(bits) = self.constant(condition) {
            return Some(if bits == 1 { yes } else { no });
        }
        if yes == no {
            return Some(yes);
        }
        if let Some((inverse, _)) = self.with_constant(condition, Op::Xor) {
            return Some(self.select(inverse, no, yes));
        }
        // One comparison can serve both a mask and a select.
        if let Op::ICmp(IntPredicate::EQ) = self.op(condition)
            && ty.is_scalable()
            && let Some(inverse) = self.existing(Op::ICmp(IntPredicate::NE), condition)
        {
            return Some(self.select(inverse, no, yes));
        }
        match (self.constant(yes), self.constant(no)) {
            _ if ty != self.ty(condition) => None,
            (_, Some(0)) => Some(self.and(condition, yes)),
            (Some(1), _) => Some(self.or(condition, no)),
            _ => None,
        }
    }

    fn fold_compare(&mut self, predicate: IntPredicate, ty: Ty, a: NodeId, b: NodeId) -> Option<NodeId> {
        use IntPredicate::*;
        if !self.ty(a).is_int() || self.bits(a) > 64 || ty.is_vector() {
            return None;
        }
        let holds = |predicate| {
            let [a, b] = [a, b].map(|node| self.range_as(node, matches!(predicate, SLT | SLE | SGT | SGE)));
            match predicate {
                EQ => a == b && a.span() == 0,
                NE => a.high < b.low || b.high < a.low,
                ULT | SLT => a.high < b.low,
                ULE | SLE => a.high <= b.low,
                UGT | SGT => a.low > b.high,
                UGE | SGE => a.low >= b.high,
            }
        };
        let answer =
            [true, false].into_iter().find(|&answer| holds(if answer { predicate } else { predicate.inverse() }))?;
        Some(self.bool(answer))
    }

    fn fold_offset(&mut self, scale: u64, pointer: NodeId, index: NodeId) -> Option<NodeId> {
        let bytes = self.constant(index).filter(|_| self.ty(pointer) == Ty::PTR && self.ty(index) == Ty::I64)?;
        let bytes = bytes.wrapping_mul(scale);
        match self.with_constant(pointer, Op::Offset(1)) {
            _ if bytes == 0 => Some(pointer),
            Some((base, inner)) => Some(self.offset_by(base, inner.wrapping_add(bytes) as i64)),
            None => (scale != 1).then(|| self.offset_by(pointer, bytes as i64)),
        }
    }

    /// Whether each lane is all ones or all zeros, at any narrower width too.
    fn is_mask(&self, node: NodeId) -> bool {
        match (self.op(node), self.args(node)) {
            (Op::SExt, &[flags]) => self.ty(flags).is_bool(),
            (Op::BitCast, &[wider]) => self.bits(wider) > self.bits(node) && self.is_mask(wider),
            (Op::Shuffle(_), &[a, b]) => self.is_mask(a) && self.is_mask(b),
            _ => false,
        }
    }

    fn fold_cast(&mut self, op: Op, ty: Ty, value: NodeId) -> Option<NodeId> {
        if self.ty(value) == ty {
            return Some(value);
        }
        let inner = *self.args(value).first().unwrap_or(&value);
        match (op, self.op(value)) {
            (Op::SExt, Op::ICmp(IntPredicate::SLT))
                if self.ty(inner) == ty && self.is_zero(self.arg(value, 1)) && self.is_mask(inner) =>
            {
                Some(inner)
            }
            (Op::Trunc, Op::ZExt | Op::SExt) => Some(self.resize(inner, ty.bits(), self.op(value) == Op::SExt)),
            (Op::ZExt | Op::SExt, Op::ZExt) => Some(self.make_flagged(Op::ZExt, ty, self.flags(value), &[inner])),
            (Op::Trunc, Op::Trunc) | (Op::SExt, Op::SExt) | (Op::BitCast, Op::BitCast) => {
                Some(self.make(op, ty, &[inner]))
            }
            (Op::Trunc | Op::ZExt | Op::SExt, Op::PerLane) => {
                let lanes: Vec<_> = self.owned_args(value).iter().map(|&lane| self.make(op, ty, &[lane])).collect();
                Some(self.make(Op::PerLane, ty, &lanes))
            }
            (Op::BitCast, Op::Const(bits)) if bits == 0 || ty.bits() == self.bits(value) => {
                Some(self.make(Op::Const(bits), ty, &[]))
            }
            _ => None,
        }
    }

    fn fold_slice(&mut self, start: u32, ty: Ty, vector: NodeId) -> Option<NodeId> {
        let args = self.owned_args(vector);
        let same_kind = self.ty(vector).is_scalable() == ty.is_scalable();
        match self.op(vector) {
            _ if self.ty(vector) == ty => Some(vector),
            op @ (Op::Const(_) | Op::Splat | Op::Poison) => Some(self.make(op, ty, &args)),
            Op::Consts(list) => {
                let lanes = self.list(list)[start as usize..][..ty.count() as usize].to_vec();
                Some(self.constants(ty, lanes))
            }
            Op::Embed if start == 0 && self.ty(args[1]) == ty => Some(args[1]),
            Op::Slice(outer) if same_kind && self.ty(args[0]).is_scalable() == ty.is_scalable() => {
                Some(self.make(Op::Slice(outer + start), ty, &args))
            }
            Op::Concat if same_kind => {
                let each = self.ty(args[0]).count();
                let (first, offset) = ((start / each) as usize, start % each);
                if offset + ty.count() <= each {
                    return Some(self.make(Op::Slice(offset), ty, &[args[first]]));
                }
                (offset == 0).then(|| self.make(Op::Concat, ty, &args[first..][..(ty.count() / each) as usize]))
            }
            _ => None,
        }
    }

    fn fold_concat(&mut self, ty: Ty, parts: &[NodeId]) -> Option<NodeId> {
        let (first, each) = (parts[0], self.ty(parts[0]).count());
        match self.op(first) {
            _ if parts.len() == 1 => Some(first),
            op @ (Op::Const(_) | Op::Splat) if parts.iter().all(|&part| part == first) => {
                Some(self.make(op, ty, &self.owned_args(first)))
            }
            Op::Slice(start) if start % ty.count() == 0 => {
                let whole = self.arg(first, 0);
                let follows = |(index, &part)| self.matching(part, Op::Slice(start + index * each)) == Some([whole]);
                (self.ty(whole).is_scalable() == ty.is_scalable() && (0..).zip(parts).all(follows))
                    .then(|| self.make(Op::Slice(start), ty, &[whole]))
            }
            _ => None,
        }
    }
}
