//! Minima and maxima with exact ties. Each lane runs the scalar comparison on its own values and notes in which step
//! it last changed. At the end, the earliest or the latest of the lanes that hold the extreme wins, as it would have.

use super::mask::Mask;
use super::reduction::reduce;
use super::{State, Wide, Widener};
use crate::ir::{FloatPredicate, Idiom, IntPredicate, NodeId, Op, Ty};

/// A position is kept as a rank: this number, plus or minus the iteration, so that the highest rank wins. Zero, even
/// with a lane's number, is far below any rank and stands for none.
const FIRST_RANK: i64 = 1 << 30;

impl Widener<'_, '_> {
    /// For the position or a companion at `index`: its extreme's index, and that one's comparison.
    fn extreme_of(&self, index: usize) -> (usize, Op) {
        let comparison = |index: usize| {
            if let Idiom::Extreme(op) = self.region.carried[index].idiom { Some((index, op)) } else { None }
        };
        (0..=index).rev().find_map(comparison).expect("an extreme leads its family")
    }

    pub(super) fn start_position(&mut self, index: usize) -> State {
        let (leader, _) = self.extreme_of(index);
        let ty = Ty::int(self.bits(self.region.carried[leader].phi).max(32));
        let none = self.int(ty, 0);
        self.broadcast(none)
    }

    pub(super) fn update_extreme(&mut self, index: usize) -> State {
        let (leader, comparison) = self.extreme_of(index);
        let [guard, value] = self.region.carried[leader].inputs[..] else { unreachable!("a guard and a value") };
        let (best, mut value) = (self.states[leader].clone(), self.wide(value));
        let (mut live, (kind, strict)) = (self.live[0].clone(), comparison.extreme().expect("recognised"));
        // The worst value never wins a strict comparison, and takes NEON less work than a mask.
        if strict && !self.step.lanes.scalable && !live.is_full() {
            let worst = self.plan.graph.identity(kind, self.plan.graph.ty(best[0]).scalar(), Default::default());
            value = self.keep(&std::mem::take(&mut live), &value, worst);
        }
        let better: Wide = value
            .iter()
            .zip(&best)
            .map(|(&new, &old)| self.plan.graph.make(comparison, self.plan.graph.ty(new).with_bits(1), &[new, old]))
            .collect();
        let active = self.narrowed_by(&live, guard);
        let (state, carried) = (self.states[index].clone(), &self.region.carried[index]);
        if index == leader && active.is_full() && self.ty(best[0]).is_int() {
            return self.combine(kind, &best, &value);
        }
        let (lanes, bits) = (self.step.lanes, self.bits(best[0]));
        let active = self.booleans(&active, lanes, bits);
        let changes = self.combine(Op::And, &active, &better);
        let new = match carried.idiom {
            Idiom::Position => {
                let (first, bits) = (self.first_iteration(), self.bits(state[0]));
                let first = self.resize(first, bits, false);
                let start = self.int_like(first, FIRST_RANK);
                let rank = self.binary(if strict { Op::Sub } else { Op::Add }, start, first);
                self.broadcast(rank)
            }
            _ => self.wide(carried.inputs[carried.inputs.len() - 1]),
        };
        self.blend(&changes, &new, &state)
    }

    /// `yes` in the lanes where the booleans hold, in vectors like those of `no`.
    pub(super) fn blend(&mut self, booleans: &[NodeId], yes: &[NodeId], no: &[NodeId]) -> Wide {
        let count = self.ty(no[0]).count();
        let (booleans, yes) = (self.regroup(booleans, count), self.regroup(yes, count));
        itertools::izip!(booleans, yes, no).map(|(on, yes, &no)| self.select(on, yes, no)).collect()
    }

    pub(super) fn finish_extreme(&mut self, index: usize, values: &[NodeId], states: &[State]) -> NodeId {
        let (leader, comparison) = self.extreme_of(index);
        let (kind, strict) = comparison.extreme().expect("recognised");
        let across = |widener: &mut Self, op, value: &[NodeId]| {
            let merged = widener.fold_tree(op, Default::default(), value);
            reduce(widener.plan, widener.target, op, Default::default(), merged)
        };
        let best = across(self, kind, &states[leader]);
        let before = values[index];
        if index == leader && self.ty(best).is_int() {
            return self.binary(kind, before, best);
        }
        let equal = if self.ty(best).is_int() { Op::ICmp(IntPredicate::EQ) } else { Op::FCmp(FloatPredicate::OEQ) };
        let holds = self.compare_all(equal, &states[leader], best);
        let (ranks, direction) = (&states[leader + 1], self.index(if strict { -1 } else { 1 }));
        let (bits, nones) = (self.bits(ranks[0]), self.start_position(leader + 1));
        let distances = self.lane_distances(direction, bits);
        let ranks = self.combine(Op::Add, ranks, &distances);
        let candidates = self.blend(&holds, &ranks, &nones);
        let winner = across(self, Op::SMax, &candidates);
        let found = [
            self.compare_with(IntPredicate::SGT, winner, FIRST_RANK / 4),
            self.make(comparison, Ty::BOOL, &[best, values[leader]]),
        ];
        let found = self.and(found[0], found[1]);
        let value = if index == leader + 1 {
            let start = self.int_like(winner, FIRST_RANK);
            let position = if strict { self.sub(start, winner) } else { self.sub(winner, start) };
            self.resize(position, 64, false)
        } else {
            let condition = Some(self.compare_all(Op::ICmp(IntPredicate::EQ), &candidates, winner));
            self.last_active(&Mask { prefix: None, condition }, &states[index], before)
        };
        self.select(found, value, before)
    }

    fn compare_all(&mut self, comparison: Op, value: &[NodeId], scalar: NodeId) -> Wide {
        let lanes = self.lanes_of(value[0]);
        let other = self.splat(scalar, lanes);
        value.iter().map(|&vector| self.make(comparison, Ty::BOOL.vector(lanes), &[vector, other])).collect()
    }
}
