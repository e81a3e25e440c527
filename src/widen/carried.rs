//! The values that a loop carries, as vectors. A frame turns the scalars into states before its steps and back
//! afterwards, so that steps with different lanes can follow each other.

use super::mask::Mask;
use super::registers::chunk;
use super::{Wide, Widener};
use crate::ir::{Carried, Elem, Idiom, Intrinsic, NodeId, Op, Ty};

pub type State = Vec<NodeId>;

impl Widener<'_, '_> {
    /// The states for these scalar values. With `repeated`, they are meant for a loop of steps.
    pub fn start(&mut self, values: &[NodeId], repeated: bool) -> Vec<State> {
        let region = self.region;
        let start = |(index, (carried, &value)): (usize, (&Carried, &NodeId))| {
            let lanes = chunk(self.step.lanes, self.bits(value));
            match carried.idiom {
                Idiom::Reduction(op, flags) => self.start_reduction(carried, op, flags, repeated),
                Idiom::OrderedSum => self.start_ordered(index, values),
                Idiom::Polynomial(_) => self.start_polynomial(value),
                Idiom::Previous => vec![value, self.splat(value, lanes)],
                Idiom::Scan(_) => vec![self.splat(value, lanes)],
                Idiom::Extreme(comparison) => {
                    let (ty, (kind, _)) = (self.ty(value), comparison.extreme().expect("recognised"));
                    let worst = self.identity(kind, ty, Default::default());
                    self.broadcast(worst)
                }
                Idiom::Companion => self.broadcast(value),
                Idiom::Position => self.start_position(index),
                _ => vec![value],
            }
        };
        region.carried.iter().zip(values).enumerate().map(start).collect()
    }

    /// The scalar values after the steps that led from `values` to `states`.
    pub fn finish(&mut self, values: &[NodeId], states: &[State]) -> Vec<NodeId> {
        let region = self.region;
        let finish = |index: usize| match region.carried[index].idiom {
            Idiom::Reduction(op, flags) => {
                let (partials, ty) = (self.partials(&region.carried[index], &states[index]), self.ty(values[index]));
                let total = super::total(self.plan, self.target, op, flags, ty, &partials);
                self.make_flagged(op, ty, flags, &[values[index], total])
            }
            Idiom::Extreme(_) | Idiom::Position | Idiom::Companion => self.finish_extreme(index, values, states),
            Idiom::OrderedSum => self.finish_ordered(index, states),
            Idiom::Polynomial(factor) => self.finish_polynomial(&states[index], factor),
            Idiom::Scan(_) => self.lane(&states[index], 0),
            _ => states[index][0],
        };
        (0..values.len()).map(finish).collect()
    }

    pub(super) fn next_state(&mut self, index: usize) -> State {
        let (carried, state, active) = (&self.region.carried[index], self.states[index].clone(), self.live[0].clone());
        carried.inputs.first().inspect(|&&input| self.locate(input));
        match carried.idiom {
            Idiom::Reduction(op, flags) => self.accumulate(carried, op, flags, state),
            Idiom::OrderedSum => self.add_in_order(index),
            Idiom::Polynomial(factor) => self.next_polynomial(index, factor),
            Idiom::Previous => {
                let value = self.wide(carried.inputs[0]);
                let count = self.ty(state[1]).count();
                let last = *self.regroup(&value, count).last().expect("a vector");
                vec![self.last_active(&active, &value, state[0]), last]
            }
            Idiom::Latest => {
                let (mask, value) = (self.narrowed_by(&active, carried.inputs[0]), self.wide(carried.inputs[1]));
                vec![self.last_active(&mask, &value, state[0])]
            }
            Idiom::Extreme(_) | Idiom::Position | Idiom::Companion => self.update_extreme(index),
            Idiom::Scan(op) => vec![self.scan_of(index, op).1],
            Idiom::Tally => vec![self.next_tally(index)],
            Idiom::Affine => vec![self.next_affine(index)],
            Idiom::Serial => vec![self.next_serial(carried.phi)],
        }
    }

    pub(super) fn index_of(&self, phi: NodeId) -> usize {
        self.region.carried.iter().position(|carried| carried.phi == phi).expect("a phi of the region")
    }

    /// The lanes of a phi as each iteration finds it, or else as it leaves it.
    pub(super) fn carried_value(&mut self, phi: NodeId, after: bool) -> Wide {
        let index = self.index_of(phi);
        let (value, before) = match self.region.carried[index].idiom {
            Idiom::Affine => return self.affine_lanes(index, 0),
            Idiom::Scan(op) if after => return self.scan_of(index, op).0,
            Idiom::Scan(op) => (self.scan_of(index, op).0, self.states[index][0]),
            _ => (self.wide(self.region.carried[index].inputs[0]), self.states[index][1]),
        };
        let count = self.ty(before).count();
        let value = self.regroup(&value, count);
        std::iter::once(&before)
            .chain(&value)
            .zip(&value)
            .map(|(&before, &vector)| match self.matching(before, Op::Splat) {
                // A splice would need a predicate of its own.
                Some([scalar])
                    if self.ty(vector).is_scalable()
                        && self.fills_register(vector)
                        && self.ty(scalar) != Ty::PTR
                        && !self.target.avx512 =>
                {
                    let ty = self.ty(vector);
                    self.call(Intrinsic::SveInsert, ty, &[vector, scalar])
                }
                _ => self.shift_in(before, vector, 1),
            })
            .collect()
    }

    /// The value in the last lane of the mask, or `otherwise` if it has none.
    pub(super) fn last_active(&mut self, mask: &Mask, value: &[NodeId], otherwise: NodeId) -> NodeId {
        let (ty, lanes) = (self.ty(otherwise), self.lanes_of(value[0]));
        if mask.is_full() {
            let count = self.lane_count(lanes, 1);
            let last = self.add_constant(count, -1);
            return self.extract(*value.last().expect("a vector"), last);
        }
        let packed: Wide = value.iter().map(|&vector| self.pack(vector)).collect();
        let bits = self.bits(packed[0]);
        // As a float, the value stays in a vector register from one `clastb` to the next.
        let held = [Elem::Half, Elem::Float, Elem::Double]
            .map(Ty::of)
            .into_iter()
            .find(|float| float.bits() == bits)
            .unwrap_or(Ty::I8);
        let number = self.as_int(otherwise);
        let number = self.resize(number, bits, false);
        let mut last = self.reinterpret(number, held);
        for (start, vector) in (0..).step_by(lanes.count as usize).zip(packed) {
            let (predicate, vector) =
                (self.governing(mask, lanes, start, bits), self.cast_vector(Op::BitCast, vector, held));
            last = self.call(Intrinsic::SveLastActive, held, &[predicate, last, vector]);
        }
        let number = self.as_int(last);
        let number = self.resize(number, ty.bits(), false);
        self.reinterpret(number, ty)
    }
}
