//! Moves lanes between registers.

use super::Wide;
use crate::ir::{Graph, IntPredicate, Intrinsic, Lanes, NodeId, Op, Ty};
use crate::target::REGISTER_BITS;

/// How many lanes of this width a register holds.
pub fn per_register(bits: u32) -> u32 {
    REGISTER_BITS / bits.max(8)
}

/// The lanes of each vector of a value.
pub fn chunk(lanes: Lanes, bits: u32) -> Lanes {
    lanes.with_count(per_register(bits).min(1 << lanes.count.trailing_zeros()))
}

impl Graph {
    pub(super) fn lanes_of(&self, vector: NodeId) -> Lanes {
        self.ty(vector).lanes.expect("a vector")
    }

    pub(super) fn fills_register(&self, vector: NodeId) -> bool {
        self.ty(vector).count() * self.bits(vector) == REGISTER_BITS
    }

    /// The same lanes, `count` to a vector.
    pub(super) fn regroup(&mut self, value: &[NodeId], count: u32) -> Wide {
        let had = self.lanes_of(value[0]);
        let is_mask = self.ty(value[0]).is_bool() && !had.scalable && self.constant(value[0]).is_none();
        if is_mask && (2..count).contains(&had.count) && count <= per_register(8) {
            let join = |parts: &[NodeId]| {
                let flags = self.squeeze(parts, REGISTER_BITS / count)[0];
                self.compare_with(IntPredicate::SLT, flags, 0)
            };
            return value.chunks((count / had.count) as usize).map(join).collect();
        }
        // LLVM splits the result of a comparison well, but not that of other operations.
        let is_compared = matches!(self.op(value[0]), Op::ICmp(_) | Op::FCmp(_)) && had.count == 2 * count;
        if is_mask && !is_compared && (2..had.count).contains(&count) && had.count <= per_register(8) {
            let flags: Wide =
                value.iter().map(|&vector| self.resize(vector, REGISTER_BITS / had.count, true)).collect();
            let flags = (count.ilog2()..had.count.ilog2()).fold(flags, |flags, _| {
                let ty = self.ty(flags[0]);
                let wider = ty.with_bits(2 * ty.bits()).with_count(ty.count() / 2);
                self.zip(&[flags.clone(), flags]).into_iter().map(|pairs| self.reinterpret(pairs, wider)).collect()
            });
            return flags.into_iter().map(|flags| self.compare_with(IntPredicate::SLT, flags, 0)).collect();
        }
        if count >= had.count {
            return value.chunks((count / had.count) as usize).map(|parts| self.concat(parts)).collect();
        }
        let starts = itertools::iproduct!(value, (0..had.count).step_by(count as usize));
        starts.map(|(&vector, start)| self.slice(vector, start, had.with_count(count))).collect()
    }

    /// Fixed booleans as lanes of `bits` ones or zeros. Either half of such a lane stands for it, so whole registers
    /// are unzipped; LLVM would narrow them one by one and join them with a `tbl`.
    pub(super) fn squeeze(&mut self, booleans: &[NodeId], bits: u32) -> Wide {
        let own = (REGISTER_BITS / self.ty(booleans[0]).count()).max(bits);
        let mut flags: Wide = booleans.iter().map(|&vector| self.resize(vector, own, true)).collect();
        while flags.len() > 1 && self.bits(flags[0]) > bits {
            let ty = self.ty(flags[0]);
            let halves = ty.with_bits(ty.bits() / 2).with_count(2 * ty.count());
            let halves: Wide = flags.iter().map(|&vector| self.reinterpret(vector, halves)).collect();
            flags = self.unzip(&halves, 2, 0);
        }
        self.resize_all(&flags, bits, true)
    }

    /// The same lanes, in vectors that are as near to a register as can be.
    pub(super) fn in_registers(&mut self, value: &[NodeId]) -> Wide {
        let each = self.lanes_of(value[0]);
        self.regroup(value, chunk(each.with_count(each.count * value.len() as u32), self.bits(value[0])).count)
    }

    /// Converts all lanes with a cast.
    pub(super) fn convert(&mut self, op: Op, value: &[NodeId], to: Ty) -> Wide {
        let (from, each) = (self.ty(value[0]), self.lanes_of(value[0]));
        let narrower = [from, to].iter().filter(|ty| !ty.is_bool()).map(|ty| ty.bits()).min().unwrap_or(8);
        let lanes = chunk(each.with_count(each.count * value.len() as u32), narrower);
        let converted: Wide = self
            .regroup(value, lanes.count)
            .iter()
            .map(|&part| self.make(op, to.scalar().vector(lanes), &[part]))
            .collect();
        if to.is_bool() { converted } else { self.in_registers(&converted) }
    }

    pub(super) fn resize_all(&mut self, value: &[NodeId], bits: u32, signed: bool) -> Wide {
        match bits.cmp(&self.bits(value[0])) {
            std::cmp::Ordering::Equal => value.to_vec(),
            std::cmp::Ordering::Less => self.convert(Op::Trunc, value, Ty::int(bits)),
            std::cmp::Ordering::Greater => self.convert(Op::extension(signed), value, Ty::int(bits)),
        }
    }

    /// A fixed vector in the low lanes of a whole register.
    pub(super) fn pad(&mut self, vector: NodeId) -> NodeId {
        let count = self.ty(vector).count();
        self.shuffle(vector, vector, (0..per_register(self.bits(vector))).map(|lane| (lane < count).then_some(lane)))
    }

    /// A fixed vector in the low lanes of an SVE register. The others are poison.
    pub(super) fn embed(&mut self, vector: NodeId) -> NodeId {
        if self.ty(vector).is_scalable() {
            return vector;
        }
        let padded = self.pad(vector);
        let ty = self.ty(padded).vector(Lanes::scalable(self.ty(padded).count()));
        if let op @ (Op::Const(_) | Op::Splat) = self.op(vector) {
            return self.make(op, ty, &self.owned_args(vector));
        }
        if let Some([whole]) = self.matching(padded, Op::Slice(0)).filter(|&[whole]| self.ty(whole) == ty) {
            return whole;
        }
        let rest = self.poison(ty);
        self.make(Op::Embed, ty, &[rest, padded])
    }

    /// The inverse of [`Graph::embed`].
    pub(super) fn low_lanes(&mut self, register: NodeId, lanes: Lanes) -> NodeId {
        let whole = self.slice(register, 0, lanes.with_count(self.ty(register).count()));
        self.slice(whole, 0, lanes)
    }

    /// Integer lanes that fill an SVE register, as its intrinsics want them.
    pub(super) fn pack(&mut self, vector: NodeId) -> NodeId {
        let (number, lanes) = (self.as_int(vector), self.lanes_of(vector));
        let bits =
            if lanes.scalable || self.ty(vector).is_bool() { REGISTER_BITS / lanes.count } else { self.bits(vector) };
        let number = self.resize(number, bits, false);
        self.embed(number)
    }

    pub(super) fn reverse(&mut self, value: &[NodeId]) -> Wide {
        let ty = self.ty(value[0]);
        let reverse = |&vector: &NodeId| match self.op(vector) {
            Op::Const(_) | Op::Splat => vector,
            _ if ty.is_scalable() => self.call(Intrinsic::Reverse, ty, &[vector]),
            _ => self.shuffle(vector, vector, (0..ty.count()).rev().map(Some)),
        };
        value.iter().rev().map(reverse).collect()
    }

    /// The last `count` lanes of `before`, then the first of `vector`.
    pub(super) fn shift_in(&mut self, before: NodeId, vector: NodeId, count: u32) -> NodeId {
        let ty = self.ty(vector);
        if ty.is_scalable() {
            let count = self.int(Ty::I32, count.into());
            return self.call(Intrinsic::SpliceRight, ty, &[before, vector, count]);
        }
        self.shuffle(before, vector, (0..ty.count()).map(|lane| Some(lane + ty.count() - count)))
    }

    /// Every `stride`th lane from `first` on. The stride is a power of two.
    pub(super) fn unzip(&mut self, value: &[NodeId], stride: u32, first: u32) -> Wide {
        if stride == 1 {
            return value.to_vec();
        }
        if value.len() % 2 == 1 {
            let each = self.lanes_of(value[0]);
            let doubled: Wide = value.iter().flat_map(|&vector| [vector; 2]).collect();
            let halves: Wide = self
                .unzip(&doubled, 2, first % 2)
                .into_iter()
                .map(|vector| self.slice(vector, 0, each.with_count(each.count / 2)))
                .collect();
            return self.unzip(&halves, stride / 2, first / 2);
        }
        let (ty, intrinsic) =
            (self.ty(value[0]), [Intrinsic::SveUnzipEven, Intrinsic::SveUnzipOdd][first as usize % 2]);
        let unzip = |pair: &[NodeId]| match ty.is_scalable() {
            true => self.permute_scalable(intrinsic, pair[0], pair[1]),
            false => self.shuffle(pair[0], pair[1], (0..ty.count()).map(|lane| Some(2 * lane + first % 2))),
        };
        let picked: Wide = value.chunks(2).map(unzip).collect();
        self.unzip(&picked, stride / 2, first / 2)
    }

    /// Takes lanes from `fields` in turn. Their number is a power of two.
    pub(super) fn zip(&mut self, fields: &[Wide]) -> Wide {
        if let [only] = fields {
            return only.clone();
        }
        let [even, odd] =
            [0, 1].map(|first| self.zip(&fields.iter().skip(first).step_by(2).cloned().collect::<Vec<_>>()));
        let ty = self.ty(even[0]);
        let odd = self.regroup(&odd, ty.count());
        let mut zipped = Wide::new();
        for (&a, &b) in even.iter().zip(&odd) {
            let picks = |range: std::ops::Range<u32>| range.map(|lane| Some(lane / 2 + lane % 2 * ty.count()));
            let fits = 2 * ty.count() <= per_register(ty.bits());
            if ty.is_scalable() {
                zipped.extend(
                    [Intrinsic::SveZipLow, Intrinsic::SveZipHigh]
                        .map(|intrinsic| self.permute_scalable(intrinsic, a, b)),
                );
            } else if fits && !ty.is_bool() {
                zipped.push(self.shuffle(a, b, picks(0..2 * ty.count())));
            } else {
                zipped.extend([0, ty.count()].map(|start| self.shuffle(a, b, picks(start..start + ty.count()))));
            }
        }
        if ty.is_bool() { zipped } else { self.in_registers(&zipped) }
    }

    /// SVE's own permutes, since LLVM 22 crashes on some of its generic ones next to masked accesses.
    fn permute_scalable(&mut self, intrinsic: Intrinsic, a: NodeId, b: NodeId) -> NodeId {
        let ty = self.ty(a);
        if ty.is_bool() {
            return self.call(intrinsic, ty, &[a, b]);
        }
        let packed = [self.pack(a), self.pack(b)];
        let permuted = self.call(intrinsic, self.ty(packed[0]), &packed);
        let permuted = self.resize(permuted, ty.bits(), false);
        self.reinterpret(permuted, ty)
    }

    pub(super) fn lane(&mut self, value: &[NodeId], lane: u32) -> NodeId {
        let each = self.ty(value[0]).count();
        let index = self.index((lane % each).into());
        self.extract(value[(lane / each) as usize], index)
    }

    /// A fixed vector of these scalars; `None` is a lane that nobody cares about.
    pub(super) fn assemble(&mut self, ty: Ty, lanes: &[Option<NodeId>]) -> NodeId {
        use itertools::Itertools;
        let is_variable = |&&scalar: &&NodeId| self.constant(scalar).is_none();
        let counts = lanes.iter().flatten().filter(is_variable).counts();
        let common = counts.into_iter().map(|(&scalar, count)| (count, scalar)).max().filter(|&(count, _)| count > 1);
        let mut vector = match common {
            Some((_, scalar)) => self.splat(scalar, Lanes::fixed(ty.count())),
            None => self.constants(ty, lanes.iter().map(|&lane| self.constant(lane?)).collect::<Vec<_>>()),
        };
        for (index, &scalar) in (0..).zip(lanes) {
            if let Some(scalar) =
                scalar.filter(|&scalar| common.map_or(self.constant(scalar).is_none(), |(_, common)| common != scalar))
            {
                let index = self.index(index);
                vector = self.insert(vector, scalar, index);
            }
        }
        vector
    }
}
