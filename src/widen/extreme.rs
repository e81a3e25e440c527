//! Minima and maxima with exact ties. Each lane runs the scalar comparison on its own values and notes in which step
//! it last changed. At the end, the earliest or the latest of the lanes that hold the extreme wins, as it would have.

use super::mask::Mask;
use super::reduction::reduce;
use super::{State, Wide, Widener};
use crate::ir::{FloatPredicate, Idiom, IntPredicate, NodeId, Op, Ty};

/// Beyond any position, also after a lane's number is added.
const NEVER: i64 = 1 << 30;

impl Widener<'_, '_> {
    /// For the position or a companion at `index`: its extreme's index, and that one's comparison.
    fn extreme_of(&self, index: usize) -> (usize, Op) {
        let comparison = |index: usize| {
            if let Idiom::Extreme(op) = self.region.carried[index].idiom { Some((index, op)) } else { None }
        };
        (0..=index).rev().find_map(comparison).expect("an extreme leads its family")
    }

    fn never(&mut self, index: usize) -> NodeId {
        let (leader, comparison) = self.extreme_of(index);
        let ty = Ty::int(self.bits(self.region.carried[leader].phi).max(32));
        self.int(ty, if comparison.extreme().is_some_and(|(_, strict)| strict) { NEVER } else { -NEVER })
    }

    pub(super) fn start_position(&mut self, index: usize) -> State {
        let never = self.never(index);
        self.broadcast(never)
    }

    pub(super) fn update_extreme(&mut self, index: usize) -> State {
        let (leader, comparison) = self.extreme_of(index);
        let [guard, value] = self.region.carried[leader].inputs[..] else { unreachable!("a guard and a value") };
        let (best, value) = (self.states[leader].clone(), self.wide(value));
        let better: Wide = value
            .iter()
            .zip(&best)
            .map(|(&new, &old)| self.plan.graph.make(comparison, self.plan.graph.ty(new).with_bits(1), &[new, old]))
            .collect();
        let active = self.narrowed_by(&self.live[0].clone(), guard);
        let (state, carried) = (self.states[index].clone(), &self.region.carried[index]);
        if let (true, true, Some((kind, _))) =
            (index == leader, active.is_full() && self.ty(best[0]).is_int(), comparison.extreme())
        {
            return self.combine(kind, &best, &value);
        }
        let (lanes, bits) = (self.step.lanes, self.bits(best[0]));
        let active = self.booleans(&active, lanes, bits);
        let changes = self.combine(Op::And, &active, &better);
        let new = match carried.idiom {
            Idiom::Position => {
                let (first, bits) = (self.first_iteration(), self.bits(state[0]));
                let first = self.resize(first, bits, false);
                self.broadcast(first)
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
        let (never, one) = (self.never(index), self.index(1));
        let (bits, nevers) = (self.bits(never), self.broadcast(never));
        let distances = self.lane_distances(one, bits);
        let positions = self.combine(Op::Add, &states[leader + 1], &distances);
        let candidates = self.blend(&holds, &positions, &nevers);
        let winner = across(self, if strict { Op::SMin } else { Op::SMax }, &candidates);
        let found = [
            self.compare_with(IntPredicate::ULT, winner, NEVER),
            self.make(comparison, Ty::BOOL, &[best, values[leader]]),
        ];
        let found = self.and(found[0], found[1]);
        let value = if index == leader + 1 {
            self.resize(winner, 64, false)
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
