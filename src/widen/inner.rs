//! Inner loops, when the lanes are iterations of an outer one. Each lane does its own operations in its own order.
//!
//! If all lanes agree on whether to go on, the control flow stays scalar. If not, the loop runs under a shrinking mask
//! until its last lane has left, and each lane's results are kept from its own last iteration.

use super::mask::Mask;
use super::{Wide, Widener};
use crate::ir::{Edge, Inner, NodeId, Odds, Op, Ty, Weight};

/// The slowest of several lanes takes longer than the average one.
const DIVERGENCE: f32 = 1.5;

/// Cuts `params` into pieces as long as those of `like`.
fn split_like(params: &[NodeId], like: &[Wide]) -> Vec<Wide> {
    let mut params = params.iter().copied();
    like.iter().map(|value| params.by_ref().take(value.len()).collect()).collect()
}

impl Widener<'_, '_> {
    /// A value in the form in which it goes from block to block: one scalar if it is uniform.
    fn handed_on(&mut self, node: NodeId, varies: bool) -> Wide {
        if !varies {
            return vec![self.scalar(node)];
        }
        let value = self.wide(node);
        self.storable(&value)
    }

    /// NEON has no registers for booleans, so between blocks they are integers. SVE's come in one size.
    fn storable(&mut self, value: &[NodeId]) -> Wide {
        let (lanes, bits) = (self.step.lanes, self.mask_bits);
        match (self.ty(value[0]).is_bool(), lanes.scalable) {
            (true, false) => self.resize_all(value, bits, true),
            (true, true) => self.regroup(value, super::registers::chunk(lanes, bits).count),
            (false, _) => value.to_vec(),
        }
    }

    fn booleans_of(&mut self, stored: &[NodeId]) -> Wide {
        let test = |&vector: &NodeId| {
            if self.ty(vector).is_bool() { vector } else { self.compare_with(crate::ir::IntPredicate::SLT, vector, 0) }
        };
        stored.iter().map(test).collect()
    }

    fn bind(&mut self, node: NodeId, value: &[NodeId]) {
        if !self.varies(node) {
            self.scalars.insert(node, value[0]);
        } else {
            let value = if self.ty(node).is_bool() { self.booleans_of(value) } else { value.to_vec() };
            self.wide.insert(node, value);
        }
    }

    pub(super) fn run_inner(&mut self, inner: &Inner) {
        let (outer, weight) = (self.live.last().expect("the step's").clone(), self.weight);
        // The conditions on which all lanes agree stay scalar.
        let (own, shared): (Vec<_>, Vec<_>) =
            self.flatten(inner.repeats, Op::And).into_iter().partition(|&part| self.varies(part));
        let (diverges, [own, shared]) = (!own.is_empty(), [own, shared].map(|parts| self.all_of(parts)));
        let (entering, wanted) = if self.varies(inner.entered) {
            let entering = self.narrowed_by(&outer, inner.entered);
            (entering.clone(), self.any(&entering))
        } else {
            (outer, self.scalar(inner.entered))
        };
        let unset = |&result: &NodeId| {
            let zero = self.int_like(result, 0);
            self.handed_on(zero, self.varies(result))
        };
        let unset: Vec<_> = inner.results.iter().map(unset).collect();
        let (after, skips) = (self.block("inner.done", &unset.concat()), self.not(wanted));
        self.leave_if(skips, Odds::Seldom, Edge::to(after, unset.concat()), "inner.entered");

        let mut state = vec![vec![self.index(0)]];
        state.extend(inner.carried.iter().map(|carried| self.handed_on(carried.start, true)).collect::<Vec<_>>());
        // A prefix that shrinks stays a prefix, and needs only its length.
        let shrinks = self.op(own) == Op::Below && entering.condition.is_none();
        if diverges {
            let (lanes, bits) = (self.step.lanes, self.mask_bits);
            state.push(match entering.prefix {
                Some(prefix) if shrinks => vec![self.length(prefix)],
                None if shrinks => vec![self.lane_count(lanes, 1)],
                // LLVM keeps NEON's masks as narrow booleans between blocks, and converts them in each iteration.
                _ if !lanes.scalable && self.target.sve => self.unsupported_value(Ty::int(bits)),
                _ => {
                    let live = self.booleans(&entering, lanes, bits);
                    self.storable(&live)
                }
            });
            state.extend(unset.iter().cloned());
        }
        self.weight = Weight {
            times: weight.times * inner.expected_trips * if diverges && !shrinks { DIVERGENCE } else { 1.0 },
            ..weight
        };
        let (header, params) = self.open("inner", &state.concat());
        let state = split_like(&params, &state);
        let (counter, (phis, masked)) = (state[0][0], state[1..].split_at(inner.carried.len()));
        self.bind(inner.counter, &[counter]);
        inner.carried.iter().zip(phis).for_each(|(carried, value)| self.bind(carried.phi, value));
        let live = match masked.first() {
            Some(length) if shrinks => self.first_lanes(length[0]),
            Some(live) => Mask { prefix: None, condition: Some(self.booleans_of(live)) },
            None => entering,
        };
        self.live.push(live.clone());
        self.run_items(&inner.body);

        let mut next = vec![vec![self.add_constant(counter, 1)]];
        next.extend(inner.carried.iter().map(|carried| self.handed_on(carried.inputs[0], true)).collect::<Vec<_>>());
        let result = |&result: &NodeId| self.handed_on(self.arg(result, 0), self.varies(result));
        let mut results: Vec<_> = inner.results.iter().map(result).collect();
        let again = if diverges {
            let (lanes, bits) = (self.step.lanes, self.mask_bits);
            let on = self.booleans(&live, lanes, bits);
            for (index, (result, before)) in results.iter_mut().zip(&masked[1..]).enumerate() {
                // SVE can leave a finished lane's carried value as it is, which then needs no copy.
                let value = self.arg(inner.results[index], 0);
                match inner.carried.iter().position(|carried| lanes.scalable && carried.inputs[0] == value) {
                    Some(phi) => {
                        *result = self.blend(&on, result, &phis[phi]);
                        next[1 + phi] = result.clone();
                    }
                    None => *result = self.blend(&on, result, before),
                }
            }
            let mut staying = self.narrowed_by(&live, own);
            next.push(match staying.prefix.filter(|_| shrinks) {
                Some(prefix) => vec![self.length(prefix)],
                None => {
                    staying = Mask { prefix: None, condition: Some(self.booleans(&staying, lanes, bits)) };
                    self.storable(staying.condition.as_ref().expect("just set"))
                }
            });
            next.extend(results.iter().cloned());
            let (any, shared) = (self.any(&staying), self.scalar(shared));
            // A later condition may be poison where an earlier one has ended all lanes.
            let [any, shared] = [any, shared].map(|condition| self.freeze(condition));
            self.and(shared, any)
        } else {
            self.scalar(inner.repeats)
        };
        self.live.pop();
        self.branch(again, Odds::Unknown, Edge::to(header, next.concat()), Edge::to(after, results.concat()));
        self.weight = weight;
        let params = self.enter(after);
        inner.results.iter().zip(split_like(&params, &unset)).for_each(|(&result, value)| self.bind(result, &value));
    }
}
