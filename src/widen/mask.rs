//! Which lanes take part. A mask stays symbolic until an access or a select needs it, so that a remainder's becomes one
//! `whilelo` for each register, whatever the width of its lanes.

use super::registers::{chunk, per_register};
use super::{Wide, Widener};
use crate::ir::{IntPredicate, Intrinsic, Lanes, NodeId, Op, Ty};

/// Lane `l` is active if `from + l < to`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prefix {
    pub from: NodeId,
    pub to: NodeId,
}

/// The lanes that are in the prefix and meet the condition. Outside the prefix the condition may be poison.
#[derive(Clone, Default)]
pub struct Mask {
    pub prefix: Option<Prefix>,
    pub condition: Option<Wide>,
}

impl Mask {
    pub fn is_same(&self, other: &Mask) -> bool {
        self.prefix == other.prefix && self.condition == other.condition
    }

    pub fn is_full(&self) -> bool {
        self.prefix.is_none() && self.condition.is_none()
    }
}

impl Widener<'_, '_> {
    /// The first `count` lanes.
    pub(super) fn first_lanes(&mut self, count: NodeId) -> Mask {
        Mask { prefix: Some(Prefix { from: self.index(0), to: count }), condition: None }
    }

    pub(super) fn length(&mut self, prefix: Prefix) -> NodeId {
        self.sub(prefix.to, prefix.from)
    }

    /// How many iterations from the step's first on are below `limit`. That may be more than it has lanes.
    fn lanes_below(&mut self, limit: NodeId) -> NodeId {
        let (limit, first) = (self.scalar(limit), self.first_iteration());
        let end = self.binary(Op::SMax, limit, first);
        self.sub(end, first)
    }

    /// The lanes of `mask` in which a region's predicate holds.
    pub(super) fn narrowed_by(&mut self, mask: &Mask, predicate: NodeId) -> Mask {
        if self.is_true(predicate) {
            return mask.clone();
        }
        if let Some([limit]) = self.matching(predicate, Op::Below) {
            let mut count = self.lanes_below(limit);
            if let Some(prefix) = mask.prefix {
                let length = self.length(prefix);
                count = self.binary(Op::UMin, count, length);
            } else if !self.step.lanes.scalable {
                // A load may follow a prefix past the end of a fixed vector, so it must not outrun the step.
                let all = self.step.lanes.count.into();
                count = self.with(Op::UMin, count, all);
            }
            return Mask { condition: mask.condition.clone(), ..self.first_lanes(count) };
        }
        let more = self.wide(predicate);
        let condition = match &mask.condition {
            Some(known) => self.combine(Op::And, known, &more),
            None => more,
        };
        Mask { prefix: mask.prefix, condition: Some(condition) }
    }

    /// An operation on two values of one element type, in vectors like those of the first.
    pub(super) fn combine(&mut self, op: Op, a: &[NodeId], b: &[NodeId]) -> Wide {
        let count = self.ty(a[0]).count();
        let b = self.regroup(b, count);
        a.iter().zip(b).map(|(&a, b)| self.binary(op, a, b)).collect()
    }

    fn lane_mask(&mut self, count: u32, from: NodeId, to: NodeId) -> NodeId {
        self.call(Intrinsic::LaneMask, Ty::BOOL.vector(Lanes::scalable(count)), &[from, to])
    }

    /// An SVE predicate for `count` lanes, with the first `active` on.
    pub(super) fn leading(&mut self, count: u32, active: u32) -> NodeId {
        let ty = Ty::BOOL.vector(Lanes::scalable(count));
        if active == count && self.target.max_vscale == 1 {
            return self.int(ty, 1);
        }
        let (zero, active) = (self.index(0), self.index(active.into()));
        self.lane_mask(count, zero, active)
    }

    /// An SVE predicate for the vector of `lanes` lanes of `bits` bits that starts at lane `start`, or a scalar constant
    /// if all or none of them are on. Past the end of a fixed vector it is off if `exact`, and else may follow the prefix.
    pub(super) fn predicate(&mut self, mask: &Mask, lanes: Lanes, start: u32, bits: u32, exact: bool) -> NodeId {
        let count = if lanes.scalable { lanes.count } else { per_register(bits) };
        let known = mask.prefix.and_then(|prefix| Some(self.constant(prefix.to)? - self.constant(prefix.from)?));
        let (first, end) = (lanes.with_count(start), lanes.with_count(start + lanes.count));
        let (mut parts, mut bounded) = (Vec::new(), lanes.scalable);
        match (mask.prefix, known) {
            (_, Some(length)) if length <= self.target.at_least(first) => return self.bool(false),
            (_, Some(length)) if length >= self.target.at_most(end) => {}
            (_, Some(length)) if !lanes.scalable => {
                parts.push(self.leading(count, length as u32 - start));
                bounded = true;
            }
            (Some(prefix), _) => {
                let (from, to) = if start == 0 {
                    (prefix.from, prefix.to)
                } else {
                    (self.lane_count(first, 1), self.length(prefix))
                };
                parts.push(self.lane_mask(count, from, to));
            }
            (None, _) => {}
        }
        if parts.is_empty() && mask.condition.is_none() {
            return self.bool(true);
        }
        if !self.target.sve {
            return self.unsupported(Ty::BOOL.vector(Lanes::scalable(count)));
        }
        if !bounded && (exact || mask.condition.is_some()) {
            parts.insert(0, self.leading(count, lanes.count));
        }
        if let Some(condition) = &mask.condition {
            let mut condition = self.regroup(condition, lanes.count)[(start / lanes.count) as usize];
            if !lanes.scalable {
                let numbers = self.resize(condition, bits, true);
                let numbers = self.embed(numbers);
                // As a plain comparison and a conjunction, this would take LLVM a `sel` as well.
                let within = parts.drain(..).reduce(|a, b| self.and(a, b)).expect("a fixed vector is bounded");
                let (ty, zero) = (self.ty(within), self.int_like(numbers, 0));
                condition = self.call(Intrinsic::SveNotEqual, ty, &[within, numbers, zero]);
            }
            parts.push(condition);
        }
        parts.into_iter().reduce(|a, b| self.and(a, b)).expect("a prefix or a condition")
    }

    /// [`Widener::predicate`] as a vector in any case, for SVE's intrinsics.
    pub(super) fn governing(&mut self, mask: &Mask, lanes: Lanes, start: u32, bits: u32) -> NodeId {
        let (predicate, count) = (
            self.predicate(mask, lanes, start, bits, true),
            if lanes.scalable { lanes.count } else { per_register(bits) },
        );
        let ty = Ty::BOOL.vector(Lanes::scalable(count));
        match self.constant(predicate) {
            _ if !self.target.sve => self.unsupported(ty),
            Some(1) if !lanes.scalable => self.leading(count, lanes.count),
            Some(on) => self.int(ty, on as i64),
            None => predicate,
        }
    }

    /// The mask of `total` lanes as booleans, for values of `bits` bits.
    pub(super) fn booleans(&mut self, mask: &Mask, total: Lanes, bits: u32) -> Wide {
        let lanes = chunk(total, bits);
        let prefix = Mask { prefix: mask.prefix, condition: None };
        let vector = |start| match mask.prefix {
            None => self.int(Ty::BOOL.vector(lanes), 1),
            Some(_) if lanes.scalable => self.governing(&prefix, lanes, start, bits),
            Some(prefix) => {
                let (length, bits) = (self.length(prefix), bits.max(if total.count < 256 { 8 } else { 16 }));
                let length = self.with(Op::UMin, length, total.count.into());
                if let Some(length) = self.constant(length) {
                    return self.constants(
                        Ty::BOOL.vector(lanes),
                        (start..start + lanes.count).map(|lane| Some((u64::from(lane) < length).into())),
                    );
                }
                let length = self.resize(length, bits, false);
                let length = self.splat(length, lanes);
                let numbers = self
                    .constants(Ty::int(bits).vector(lanes), (start..start + lanes.count).map(|lane| Some(lane.into())));
                self.compare(IntPredicate::ULT, numbers, length)
            }
        };
        let within: Wide = (0..total.count).step_by(lanes.count as usize).map(vector).collect();
        match &mask.condition {
            Some(condition) if mask.prefix.is_none() => self.regroup(condition, lanes.count),
            Some(condition) => self.combine(Op::And, &within, condition),
            None => within,
        }
    }

    /// `value` in the lanes of `mask`, and the scalar `otherwise` in the rest.
    pub(super) fn keep(&mut self, mask: &Mask, value: &[NodeId], otherwise: NodeId) -> Wide {
        let (lanes, bits) = (self.lanes_of(value[0]), self.bits(value[0]));
        let (total, rest) = (lanes.with_count(lanes.count * value.len() as u32), self.splat(otherwise, lanes));
        // Fixed lanes test a condition as NEON does, and a prefix as SVE does.
        let by_predicate = !lanes.scalable && self.target.sve && bits > 1 && mask.prefix.is_some();
        let first = if by_predicate { Mask { prefix: None, condition: mask.condition.clone() } } else { mask.clone() };
        let booleans = self.booleans(&first, total, if bits > 1 { bits } else { 128 / lanes.count });
        let prefix = Mask { prefix: mask.prefix.filter(|_| by_predicate), condition: None };
        let keep = |(start, (&vector, on)): (u32, (&NodeId, NodeId))| {
            let vector = self.select(on, vector, rest);
            let predicate = self.predicate(&prefix, lanes, start, bits, false);
            if self.constant(predicate).is_some() {
                return self.select(predicate, vector, rest);
            }
            let (vector, rest) = (self.embed(vector), self.embed(rest));
            let kept = self.select(predicate, vector, rest);
            self.low_lanes(kept, lanes)
        };
        (0..).step_by(lanes.count as usize).zip(value.iter().zip(booleans)).map(keep).collect()
    }

    /// Whether some lane of the step is in the mask.
    pub(super) fn any(&mut self, mask: &Mask) -> NodeId {
        if let (Some(prefix), None) = (mask.prefix, &mask.condition) {
            return self.compare(IntPredicate::ULT, prefix.from, prefix.to);
        }
        let bits = mask.condition.as_ref().map_or(8, |condition| 128 / self.ty(condition[0]).count());
        let booleans = self.booleans(mask, self.step.lanes, bits);
        self.any_lane(&booleans)
    }

    pub(super) fn any_lane(&mut self, booleans: &[NodeId]) -> NodeId {
        let frozen: Wide = booleans.iter().map(|&vector| self.freeze(vector)).collect();
        let merged = self.fold_tree(Op::Or, Default::default(), &frozen);
        let lanes = self.lanes_of(merged);
        if lanes.scalable || lanes.count < 2 || self.constant(merged).is_some() {
            return self.call(Intrinsic::ReduceOr, Ty::BOOL, &[merged]);
        }
        // A pairwise maximum brings all lanes into one half, which is quicker than a whole reduction.
        let words = self.resize(merged, 128 / lanes.count, true);
        let words = self.reinterpret(words, Ty::I32.vector(Lanes::fixed(4)));
        let ty = self.ty(words);
        let half = self.call(Intrinsic::NeonMaxPairs, ty, &[words, words]);
        let half = self.reinterpret(half, Ty::I64.vector(Lanes::fixed(2)));
        let half = self.lane(&[half], 0);
        self.compare_with(IntPredicate::NE, half, 0)
    }
}
