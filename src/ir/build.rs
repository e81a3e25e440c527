//! Short ways to build common nodes.

use super::fold::low_bits;
use super::{Elem, Flags, Graph, IntPredicate, Intrinsic, Lanes, NodeId, Op, Ty};

impl Graph {
    pub fn int(&mut self, ty: Ty, value: i64) -> NodeId {
        self.make(Op::Const(value as u64 & low_bits(ty.bits())), ty, &[])
    }

    pub fn index(&mut self, value: i64) -> NodeId {
        self.int(Ty::I64, value)
    }

    pub fn bool(&mut self, value: bool) -> NodeId {
        self.int(Ty::BOOL, value.into())
    }

    /// A constant of the type of `other`.
    pub fn int_like(&mut self, other: NodeId, value: i64) -> NodeId {
        self.int(self.ty(other), value)
    }

    /// A fixed vector; `None` is a lane that nobody cares about.
    pub fn constants(&mut self, ty: Ty, lanes: impl IntoIterator<Item = Option<u64>>) -> NodeId {
        let lanes: Vec<_> = lanes.into_iter().map(|lane| lane.map(|bits| bits & low_bits(ty.bits()))).collect();
        let op = match lanes[0] {
            Some(first) if lanes.iter().all(|&lane| lane == Some(first)) => Op::Const(first),
            _ => Op::Consts(self.intern(lanes)),
        };
        self.make(op, ty, &[])
    }

    pub fn poison(&mut self, ty: Ty) -> NodeId {
        self.make(Op::Poison, ty, &[])
    }

    pub fn unsupported(&mut self, ty: Ty) -> NodeId {
        self.make(Op::Unsupported, ty, &[])
    }

    /// The value that leaves the other operand of an associative operation as it is.
    pub fn identity(&mut self, op: Op, ty: Ty, flags: Flags) -> NodeId {
        self.make(Op::Const(Graph::identity_bits(op, ty, flags)), ty, &[])
    }

    pub(super) fn identity_bits(op: Op, ty: Ty, flags: Flags) -> u64 {
        let (ones, sign) = (low_bits(ty.bits()), 1 << (ty.bits().min(64) - 1));
        let mantissa = match ty.elem {
            Elem::BFloat => 7,
            Elem::Half => 10,
            Elem::Float => 23,
            _ => 52,
        };
        let infinity = (sign - 1) & !low_bits(mantissa);
        let largest = || infinity - u64::from(flags.has(Flags::NO_INFINITIES));
        match op {
            Op::Mul => 1,
            Op::And | Op::UMin => ones,
            Op::SMin => sign - 1,
            Op::SMax => sign,
            Op::FAdd if !flags.has(Flags::NO_SIGNED_ZEROS) => sign,
            Op::FMul => infinity & (infinity >> 1),
            Op::MinNum | Op::MaxNum if !flags.has(Flags::NO_NANS) => infinity | infinity >> 1,
            Op::MinNum | Op::Minimum => largest(),
            Op::MaxNum | Op::Maximum => sign | largest(),
            _ => 0,
        }
    }

    pub fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> NodeId {
        self.make(op, self.ty(a), &[a, b])
    }

    pub fn with(&mut self, op: Op, a: NodeId, constant: i64) -> NodeId {
        let b = self.int_like(a, constant);
        self.binary(op, a, b)
    }

    pub fn add(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::Add, a, b)
    }

    pub fn add_constant(&mut self, a: NodeId, constant: i64) -> NodeId {
        self.with(Op::Add, a, constant)
    }

    pub fn sub(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match self.constant(b).filter(|_| self.bits(b) <= 64) {
            Some(constant) => self.add_constant(a, constant.wrapping_neg() as i64),
            None => self.binary(Op::Sub, a, b),
        }
    }

    pub fn negate(&mut self, a: NodeId) -> NodeId {
        if self.ty(a).is_float() {
            return self.make(Op::FNeg, self.ty(a), &[a]);
        }
        let zero = self.int_like(a, 0);
        self.binary(Op::Sub, zero, a)
    }

    pub fn mul(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::Mul, a, b)
    }

    pub fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::And, a, b)
    }

    pub fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::Or, a, b)
    }

    pub fn not(&mut self, a: NodeId) -> NodeId {
        self.with(Op::Xor, a, -1)
    }

    pub fn any_of(&mut self, conditions: impl IntoIterator<Item = NodeId>) -> NodeId {
        let none = self.bool(false);
        conditions.into_iter().fold(none, |any, condition| self.or(any, condition))
    }

    pub fn all_of(&mut self, conditions: impl IntoIterator<Item = NodeId>) -> NodeId {
        let always = self.bool(true);
        conditions.into_iter().fold(always, |all, condition| self.and(all, condition))
    }

    pub fn freeze(&mut self, a: NodeId) -> NodeId {
        self.make(Op::Freeze, self.ty(a), &[a])
    }

    pub fn compare(&mut self, predicate: IntPredicate, a: NodeId, b: NodeId) -> NodeId {
        self.make(Op::ICmp(predicate), self.ty(a).with_bits(1), &[a, b])
    }

    pub fn compare_with(&mut self, predicate: IntPredicate, a: NodeId, constant: i64) -> NodeId {
        let b = self.int_like(a, constant);
        self.compare(predicate, a, b)
    }

    pub fn select(&mut self, condition: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        self.make(Op::Select, self.ty(yes), &[condition, yes, no])
    }

    /// Truncates or extends an integer.
    pub fn resize(&mut self, value: NodeId, bits: u32, signed: bool) -> NodeId {
        let op = if bits < self.bits(value) { Op::Trunc } else { Op::extension(signed) };
        self.make(op, self.ty(value).with_bits(bits), &[value])
    }

    /// The same bits as another type, as if stored and loaded again.
    pub fn reinterpret(&mut self, value: NodeId, to: Ty) -> NodeId {
        match (self.ty(value), to) {
            (from, _) if from == to => value,
            (from @ Ty { elem: Elem::Ptr, .. }, _) => {
                let number = self.make(Op::PtrToInt, from.with_bits(64), &[value]);
                self.reinterpret(number, to)
            }
            (_, Ty { elem: Elem::Ptr, .. }) => {
                let number = self.reinterpret(value, to.with_bits(64));
                self.make(Op::IntToPtr, to, &[number])
            }
            _ => self.make(Op::BitCast, to, &[value]),
        }
    }

    /// The same lanes as integers.
    pub fn as_int(&mut self, value: NodeId) -> NodeId {
        self.reinterpret(value, self.ty(value).with_bits(self.bits(value)))
    }

    /// `pointer + index * scale`.
    pub fn offset(&mut self, pointer: NodeId, index: NodeId, scale: i64) -> NodeId {
        let index = if scale < 0 { self.negate(index) } else { index };
        let ty = Ty { lanes: self.ty(pointer).lanes.or(self.ty(index).lanes), ..Ty::PTR };
        if scale == 0 { pointer } else { self.make(Op::Offset(scale.unsigned_abs()), ty, &[pointer, index]) }
    }

    pub fn offset_by(&mut self, pointer: NodeId, bytes: i64) -> NodeId {
        let bytes = self.index(bytes);
        self.offset(pointer, bytes, 1)
    }

    /// The value of an integer, pointer or floating-point induction after a 64-bit number of steps.
    pub fn advance(&mut self, start: NodeId, step: NodeId, steps: NodeId) -> NodeId {
        let ty = self.ty(start);
        if ty.is_float() {
            let flags = Flags::REASSOCIATE.with(Flags::CONTRACT);
            let steps = self.make(Op::UiToFp, ty, &[steps]);
            let distance = self.make_flagged(Op::FMul, ty, flags, &[step, steps]);
            return self.make_flagged(Op::FAdd, ty, flags, &[start, distance]);
        }
        if let (Elem::Ptr, Some(bytes)) = (ty.elem, self.signed_constant(step)) {
            return self.offset(start, steps, bytes);
        }
        let steps = self.resize(steps, ty.bits(), false);
        let distance = self.mul(steps, step);
        if ty.is_int() { self.add(start, distance) } else { self.offset(start, distance, 1) }
    }

    pub fn call(&mut self, intrinsic: Intrinsic, ty: Ty, args: &[NodeId]) -> NodeId {
        self.make(Op::Call(intrinsic), ty, args)
    }

    /// The same 64 bits, but with nothing known of them to LLVM's loop passes.
    pub fn hide(&mut self, scalar: NodeId) -> NodeId {
        let pointer = self.reinterpret(scalar, Ty::PTR);
        let hidden = self.call(Intrinsic::Hide, Ty::PTR, &[pointer]);
        self.reinterpret(hidden, self.ty(scalar))
    }

    /// The number of lanes, times `factor`, as a 64-bit value.
    pub fn lane_count(&mut self, lanes: Lanes, factor: i64) -> NodeId {
        let count = i64::from(lanes.count) * factor;
        if lanes.scalable && count != 0 { self.make(Op::Scaled(count), Ty::I64, &[]) } else { self.index(count) }
    }

    pub fn splat(&mut self, value: NodeId, lanes: Lanes) -> NodeId {
        self.make(Op::Splat, self.ty(value).vector(lanes), &[value])
    }

    /// Zero, one, two and so on.
    pub fn lane_numbers(&mut self, ty: Ty) -> NodeId {
        match ty.is_scalable() {
            true => self.call(Intrinsic::StepVector, ty, &[]),
            false => self.constants(ty, (0..ty.count().into()).map(Some)),
        }
    }

    pub fn extract(&mut self, vector: NodeId, lane: NodeId) -> NodeId {
        self.make(Op::Extract, self.ty(vector).scalar(), &[vector, lane])
    }

    pub fn insert(&mut self, vector: NodeId, value: NodeId, lane: NodeId) -> NodeId {
        self.make(Op::Insert, self.ty(vector), &[vector, value, lane])
    }

    /// The one of two vectors that `picks` leave as it is.
    fn picked_whole(&self, sources: [NodeId; 2], picks: &[Option<u64>]) -> Option<NodeId> {
        let count = self.ty(sources[0]).count().into();
        let is_from = |first: u64| (first..).zip(picks).all(|(lane, pick)| pick.is_none_or(|pick| pick == lane));
        [0, count].into_iter().position(is_from).filter(|_| picks.len() as u64 == count).map(|index| sources[index])
    }

    /// Picks lanes of two fixed vectors laid end to end.
    pub fn shuffle(&mut self, a: NodeId, b: NodeId, picks: impl IntoIterator<Item = Option<u32>>) -> NodeId {
        let picks: Vec<_> = picks.into_iter().map(|pick| pick.map(u64::from)).collect();
        let ty = self.ty(a).with_count(picks.len() as u32);
        if let Some(source) = self.picked_whole([a, b], &picks) {
            return source;
        }
        // A zip may undo an unzip.
        if let (Op::Shuffle(first), Op::Shuffle(second), true) = (self.op(a), self.op(b), self.args(a) == self.args(b))
        {
            let (both, sources) = ([self.list(first), self.list(second)].concat(), self.args(a));
            let composed = picks.iter().map(|&pick| both[pick? as usize]).collect::<Vec<_>>();
            if let Some(source) = self.picked_whole([sources[0], sources[1]], &composed) {
                return source;
            }
        }
        let list = self.intern(picks);
        self.make(Op::Shuffle(list), ty, &[a, b])
    }

    pub fn slice(&mut self, vector: NodeId, start: u32, lanes: Lanes) -> NodeId {
        self.make(Op::Slice(start), self.ty(vector).vector(lanes), &[vector])
    }

    pub fn concat(&mut self, parts: &[NodeId]) -> NodeId {
        let ty = self.ty(parts[0]);
        self.make(Op::Concat, ty.with_count(ty.count() * parts.len() as u32), parts)
    }

    pub fn field(&mut self, structure: NodeId, index: u32) -> NodeId {
        self.make(Op::Field(index), Ty { fields: 1, ..self.ty(structure) }, &[structure])
    }

    /// Combines `values` in a balanced tree.
    pub fn fold_tree(&mut self, op: Op, flags: Flags, values: &[NodeId]) -> NodeId {
        if let &[only] = values {
            return only;
        }
        let (low, high) = values.split_at(values.len() / 2);
        let halves = [self.fold_tree(op, flags, low), self.fold_tree(op, flags, high)];
        self.make_flagged(op, self.ty(values[0]), flags, &halves)
    }

    /// The conditions of which one must hold for this one to, in the order in which they are tested.
    pub fn alternatives(&mut self, condition: NodeId) -> Vec<NodeId> {
        let parts = |part| match self.with_constant(part, Op::Xor) {
            Some((all, _)) => self.flatten(all, Op::And).into_iter().map(|one| (one, true)).collect(),
            None => vec![(part, false)],
        };
        let parts: Vec<_> = self.flatten(condition, Op::Or).into_iter().flat_map(parts).collect();
        parts.into_iter().map(|(part, fails)| if fails { self.not(part) } else { part }).collect()
    }

    /// The operands of the tree of `op`s at `node`, from left to right.
    pub fn flatten(&self, node: NodeId, op: Op) -> Vec<NodeId> {
        const MOST: usize = 256;
        let (mut leaves, mut waiting) = (Vec::new(), vec![node]);
        while let Some(node) = waiting.pop() {
            match self.matching(node, op).filter(|_| leaves.len() + waiting.len() < MOST) {
                Some([a, b]) => waiting.extend([b, a]),
                None => leaves.push(node),
            }
        }
        leaves
    }
}
