//! Floating-point sums that keep their order. Alone, a sum takes its lanes one by one. Several sums of one kind share
//! a fixed vector, one in each lane, and their terms are transposed.

use super::registers::per_register;
use super::{State, Wide, Widener};
use crate::ir::{Carried, Flags, Idiom, Intrinsic, NodeId, Op};
use itertools::Itertools;

impl Widener<'_, '_> {
    /// The sums that share a vector with the one at `index`, itself included. The first holds the state.
    fn sharing(&self, index: usize) -> Vec<usize> {
        let kind = |carried: &Carried| match carried.inputs[..] {
            [term] if carried.idiom == Idiom::OrderedSum => Some((self.ty(term), self.args(term).len())),
            _ => None,
        };
        let Some(own) = kind(&self.region.carried[index]).filter(|_| !self.step.lanes.scalable) else {
            return vec![index];
        };
        let alike = self.region.carried.iter().positions(|other| kind(other) == Some(own)).collect_vec();
        let mut vectors = alike.chunks(per_register(own.0.bits()) as usize);
        vectors.find(|sums| sums.contains(&index)).expect("it is like itself").to_vec()
    }

    /// Spare lanes repeat the first sum, so that they raise no other exception.
    fn padded(&self, index: usize) -> Vec<usize> {
        let sums = self.sharing(index);
        sums.iter().copied().pad_using(sums.len().next_power_of_two(), |_| sums[0]).collect()
    }

    pub(super) fn start_ordered(&mut self, index: usize, values: &[NodeId]) -> State {
        match &self.padded(index)[..] {
            [_] => vec![values[index]],
            sums if sums[0] == index => {
                let ty = self.ty(values[index]).with_count(sums.len() as u32);
                vec![self.assemble(ty, &sums.iter().map(|&sum| Some(values[sum])).collect_vec())]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn finish_ordered(&mut self, index: usize, states: &[State]) -> NodeId {
        match &self.sharing(index)[..] {
            [_] => states[index][0],
            sums => self.lane(&states[sums[0]], sums.partition_point(|&sum| sum < index) as u32),
        }
    }

    /// Adding negative zero changes no sum, so it stands in for the lanes that do not take part. For a fused product,
    /// that is negative zero times zero.
    fn ordered_operands(&mut self, term: NodeId) -> Vec<Wide> {
        let (args, ty) = (self.owned_args(term), self.ty(term));
        let mask = self.narrowed_by(&self.live[0].clone(), args[0]);
        let fillers = [self.identity(Op::FAdd, ty, Flags::NONE), self.int(ty, 0)];
        let operand = |(&operand, filler)| {
            let value = self.wide(operand);
            if mask.is_full() { value } else { self.keep(&mask, &value, filler) }
        };
        args[1..].iter().zip(fillers).map(operand).collect()
    }

    pub(super) fn add_in_order(&mut self, index: usize) -> State {
        let (region, sums) = (self.region, self.padded(index));
        let Some(&start) = self.states[index].first() else { return Vec::new() };
        let terms = sums.iter().flat_map(|&sum| &region.carried[sum].inputs);
        let terms = terms.map(|&term| self.ordered_operands(term)).collect_vec();
        let in_order = |operand: usize| self.zip(&terms.iter().map(|term| term[operand].clone()).collect_vec());
        let operands = (0..terms[0].len()).map(in_order).collect_vec();
        let ty = self.ty(start);
        self.locate(region.carried[index].inputs[0]);
        if let ([value], false) = (&operands[..], ty.is_vector()) {
            return vec![value.iter().fold(start, |sum, &vector| self.call(Intrinsic::ReduceFAdd, ty, &[sum, vector]))];
        }
        if self.step.lanes.scalable {
            return vec![self.unsupported(ty)];
        }
        let by_iteration = |value: &Wide| match ty.is_vector() {
            true => self.regroup(value, ty.count()),
            false => (0..self.step.lanes.count).map(|lane| self.lane(value, lane)).collect(),
        };
        vec![match &operands.iter().map(by_iteration).collect_vec()[..] {
            [a, b] => a.iter().zip(b).fold(start, |sum, (&a, &b)| self.make(Op::Fma, ty, &[a, b, sum])),
            terms => terms[0].iter().fold(start, |sum, &term| self.binary(Op::FAdd, sum, term)),
        }]
    }
}
