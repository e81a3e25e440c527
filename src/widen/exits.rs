//! Tests a step's lanes for exits before anything else of it runs.
//!
//! The scalar loop may leave before it gets to a lane, so that lane's memory may not exist. All loads here are
//! non-faulting, and their values count only if the first-fault register says that all of them were made.

use super::{Wide, Widener};
use crate::ir::{Anchor, FloatPredicate, Graph, IntPredicate, Intrinsic, Lanes, Map, Mem, NodeId, Op, PlanBuilder, Ty};

const FAULTS: Mem = Mem { alignment: 1, origins: Vec::new(), certain: true, order: None, anchor: None };

pub struct Lookahead {
    /// Whether all lanes were loaded. If not, nothing else here has a meaning.
    pub complete: NodeId,
    pub leaves: NodeId,
    /// The first lane that leaves, or at least the number of lanes.
    pub first_exit: NodeId,
    values: Map<NodeId, Wide>,
}

impl Lookahead {
    pub fn has(&self, node: NodeId) -> bool {
        self.values.contains_key(&node)
    }
}

/// Must come before the first lookahead, and again after one that was not complete.
pub fn reset_faults(plan: &mut PlanBuilder) {
    let anchor = plan.anchor();
    plan.effect(Intrinsic::SveSetFaults, &FAULTS, anchor, Ty::VOID, &[]);
}

impl Graph {
    /// The inverse of a condition whose comparisons all take NEON a negation.
    fn inverse_of_negative(&mut self, condition: NodeId) -> Option<NodeId> {
        use FloatPredicate::*;
        match (self.op(condition), &self.owned_args(condition)[..]) {
            (Op::ICmp(IntPredicate::NE) | Op::FCmp(UNE | ULT | ULE | UGT | UGE), _) => Some(self.not(condition)),
            (op @ (Op::And | Op::Or), &[a, b]) => {
                let (a, b) = (self.inverse_of_negative(a)?, self.inverse_of_negative(b)?);
                Some(if op == Op::And { self.or(a, b) } else { self.and(a, b) })
            }
            _ => None,
        }
    }
}

impl Widener<'_, '_> {
    pub fn look_ahead(mut self) -> Lookahead {
        self.speculating = true;
        self.place_accesses(&self.region.body);
        let leaves = self.plan.any_of(self.region.exits.iter().copied());
        // NEON has no test for inequality, so where that decides, its lanes hold whether to stay.
        let staying = self.plan.graph.inverse_of_negative(leaves).filter(|_| !self.step.lanes.scalable);
        let leaves = self.wide(staying.unwrap_or(leaves));
        let (anchor, all) = (self.anchor(), self.int(Ty::BOOL.vector(Lanes::scalable(16)), 1));
        let faults_ty = self.ty(all);
        let loaded = self.effect(Intrinsic::SveReadFaults, &FAULTS, anchor, faults_ty, &[]);
        let complete = self.call(Intrinsic::SveTestLast, Ty::BOOL, &[all, loaded]);
        // Lanes past the first exit may hold poison.
        let leaves: Wide = leaves.into_iter().map(|vector| self.freeze(vector)).collect();
        let (leaves, first_exit) = if self.step.lanes.scalable {
            self.first_of_scalable(&leaves)
        } else {
            self.first_of_fixed(&leaves, staying.is_some())
        };
        Lookahead { complete, leaves, first_exit, values: self.wide }
    }

    /// Lets the rest of the step use the values that are known already.
    pub fn after(mut self, lookahead: &Lookahead) -> Self {
        self.wide.clone_from(&lookahead.values);
        self
    }

    pub(super) fn load_without_fault(&mut self, mem: &Mem, anchor: Anchor, ty: Ty, address: NodeId) -> NodeId {
        // As bytes, all loads share one predicate.
        let as_bytes = !ty.is_scalable() && !self.target.big_endian;
        let (lanes, bits) = if as_bytes {
            (Lanes::fixed(ty.count() * ty.bytes() as u32), 8)
        } else {
            (ty.lanes.expect("a vector"), ty.bits())
        };
        let predicate = self.governing(&Default::default(), lanes, 0, bits);
        let register = self.ty(predicate).with_bits(bits);
        let loaded = self.effect_once(Intrinsic::SveNonFaultingLoad, mem, anchor, register, &[predicate, address]);
        let vector = self.low_lanes(loaded, lanes);
        self.reinterpret(vector, ty)
    }

    fn first_of_scalable(&mut self, booleans: &[NodeId]) -> (NodeId, NodeId) {
        let lanes = self.step.lanes.with_count(self.step.lanes.count.min(16));
        let (each, no_poison, mut first) = (self.lane_count(lanes, 1), self.bool(false), None);
        for vector in self.regroup(booleans, lanes.count).into_iter().rev() {
            let own = self.call(Intrinsic::FirstActive, Ty::I64, &[vector, no_poison]);
            let (none, later) = (self.compare(IntPredicate::EQ, own, each), first.map(|first| self.add(each, first)));
            first = Some(later.map_or(own, |later| self.select(none, later, own)));
        }
        (self.any_lane(booleans), first.expect("a vector"))
    }

    /// Squeezes the lanes into one 64-bit word, and counts its zeros.
    fn first_of_fixed(&mut self, booleans: &[NodeId], inverted: bool) -> (NodeId, NodeId) {
        let (count, big_endian) = (self.step.lanes.count, self.target.big_endian);
        if !count.is_power_of_two() || count > 64 {
            return (self.unsupported(Ty::BOOL), self.unsupported(Ty::I64));
        }
        let (each, bytes) = (64 / count, Ty::I8.with_count(16));
        let squeezed = match count {
            ..=8 => self.squeeze(booleans, each)[0],
            16 => {
                let flags = self.squeeze(booleans, 8)[0];
                let pairs = self.reinterpret(flags, Ty::int(16).with_count(8));
                let nibbles = self.with(Op::LShr, pairs, 4);
                self.resize(nibbles, 8, false)
            }
            _ => {
                let place = |lane: u32| if big_endian { 8 - each - lane * each % 8 } else { lane * each % 8 };
                let weights = self.constants(bytes, (0..16).map(|lane| Some(((1 << each) - 1) << place(lane))));
                let mut parts: Wide =
                    self.squeeze(booleans, 8).into_iter().map(|flags| self.and(flags, weights)).collect();
                for _ in 0..(count / 8).ilog2() {
                    parts = parts
                        .chunks(2)
                        .map(|pair| self.call(Intrinsic::NeonAddPairs, bytes, &[pair[0], pair[pair.len() - 1]]))
                        .collect();
                }
                self.slice(parts[0], 0, Lanes::fixed(8))
            }
        };
        let word = self.reinterpret(squeezed, Ty::I64);
        let word = if inverted { self.not(word) } else { word };
        let zeros = self.make(if big_endian { Op::LeadingZeros } else { Op::TrailingZeros }, Ty::I64, &[word]);
        // For several registers of bytes, it is quicker to ask only whether any lane leaves.
        let leaves = match count > 16 {
            true if inverted => {
                let all = self.fold_tree(Op::And, Default::default(), booleans);
                let any = self.not(all);
                self.any_lane(&[any])
            }
            true => self.any_lane(booleans),
            false => self.compare_with(IntPredicate::NE, word, 0),
        };
        (leaves, self.with(Op::UDiv, zeros, each.into()))
    }
}
