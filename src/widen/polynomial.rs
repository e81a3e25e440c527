//! Polynomial hashes: `hash * factor + term`, where the factor is odd and the arithmetic wraps.
//!
//! Each fixed lane hashes its own terms, with the factor raised to the number of lanes. At the end the lanes are
//! weighted and added. Lanes past the end count as terms of zero, and the factor's inverse takes those back.

use super::reduction::reduce;
use super::registers::chunk;
use super::{State, Wide, Widener};
use crate::ir::{Flags, NodeId, Op, Ty};

/// The odd numbers form a group in which each has an order that divides this.
const ORDER: u64 = 1 << 62;

fn inverse(odd: u64) -> u64 {
    (0..ORDER.ilog2()).fold(1, |power, _| power.wrapping_mul(power).wrapping_mul(odd))
}

impl Widener<'_, '_> {
    /// In each lane, `base` raised to the number of lanes after it.
    fn falling_powers(&mut self, ty: Ty, base: u64) -> Wide {
        let (total, lanes) = (self.step.lanes.count, chunk(self.step.lanes, ty.bits()));
        if lanes.scalable {
            return self.unsupported_value(ty);
        }
        let powers: Vec<_> = (0..total).rev().map(|after| Some(base.wrapping_pow(after))).collect();
        powers.chunks(lanes.count as usize).map(|part| self.constants(ty.vector(lanes), part.to_vec())).collect()
    }

    /// What makes up for the lanes that the latest step left out, and then the lanes. The start is in the last.
    pub(super) fn start_polynomial(&mut self, start: NodeId) -> State {
        let (one, zero) = (self.int_like(start, 1), self.int_like(start, 0));
        let mut lanes = self.broadcast(zero);
        let last = lanes.last_mut().expect("a vector");
        let count = self.ty(*last).count();
        let index = self.index(i64::from(count) - 1);
        *last = self.insert(*last, start, index);
        [vec![one], lanes].concat()
    }

    pub(super) fn next_polynomial(&mut self, index: usize, factor: u64) -> State {
        let (term, active, count) = (self.region.carried[index].inputs[0], self.live[0].clone(), self.step.lanes.count);
        let (ty, mut terms, state) = (self.ty(term), self.wide(term), self.states[index].clone());
        let mut correction = self.int(ty, 1);
        if !active.is_full() {
            let (zero, for_none) = (self.int(ty, 0), self.int(ty, inverse(factor).wrapping_pow(count) as i64));
            let corrections = self.falling_powers(ty, inverse(factor));
            (terms, correction) = (self.keep(&active, &terms, zero), self.last_active(&active, &corrections, for_none));
        }
        let scaled: Wide =
            state[1..].iter().map(|&lanes| self.with(Op::Mul, lanes, factor.wrapping_pow(count) as i64)).collect();
        [vec![correction], self.combine(Op::Add, &scaled, &terms)].concat()
    }

    pub(super) fn finish_polynomial(&mut self, state: &State, factor: u64) -> NodeId {
        let ty = self.ty(state[0]);
        let weights = self.falling_powers(ty, factor);
        let weighted = self.combine(Op::Mul, &state[1..], &weights);
        let merged = self.fold_tree(Op::Add, Flags::NONE, &weighted);
        let total = reduce(self.plan, self.target, Op::Add, Flags::NONE, merged);
        self.mul(total, state[0])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_odd_number_has_an_inverse() {
        for odd in [1, 31, 65599, u64::MAX - 2] {
            assert_eq!(super::inverse(odd).wrapping_mul(odd), 1);
        }
    }
}
