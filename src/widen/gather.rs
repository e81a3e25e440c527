//! Accesses whose lanes go anywhere: SVE's gathers and scatters, or one scalar access for each fixed lane.

use super::mask::Mask;
use super::{Site, Wide, Widener};
use crate::analysis::stored_type;
use crate::ir::{Lanes, NodeId, Op, Ty};

impl Widener<'_, '_> {
    pub(super) fn gather(&mut self, site: &Site, load: NodeId) -> Wide {
        let (ty, mask, mem) = (self.ty(load), self.mask_of(site), self.mem(load).clone());
        if self.speculating {
            return self.unsupported_value(ty);
        }
        if let Some(value) = self.load_doubled(site, load, &mask).or_else(|| self.load_periodic(site, load, &mask)) {
            return value;
        }
        if self.loads_by_lane(load, &mask) {
            if let Some(value) = self.load_rows(site, load) {
                return value;
            }
            let scalars: Vec<_> = (0..self.step.lanes.count).map(|lane| Some(self.load_lane(load, lane))).collect();
            return self.assemble_all(ty, &scalars);
        }
        let (addresses, lanes) = self.addresses(load);
        let container = 128 / self.ty(addresses[0]).count();
        let gather = |(start, addresses): (u32, NodeId)| {
            let (predicate, packed) = (self.governing(&mask, lanes, start, container), self.lanes_of(addresses));
            if lanes.scalable {
                return self.load_once(&mem, site.anchor, ty.vector(lanes), addresses, predicate);
            }
            let numbers = self.load_once(&mem, site.anchor, Ty::int(ty.bits()).vector(packed), addresses, predicate);
            let numbers = self.resize(numbers, container, false);
            // LLVM 22 crashes if it sees a fixed extension of a gather that it has split.
            let numbers = self.freeze(numbers);
            self.low_lanes(numbers, lanes)
        };
        let gathered: Wide = (0..).step_by(lanes.count as usize).zip(addresses).map(gather).collect();
        let gathered = self.resize_all(&gathered, ty.bits(), false);
        let typed = |vector| {
            let ty = self.ty(vector).holding(ty);
            self.reinterpret(vector, ty)
        };
        let gathered: Wide = gathered.into_iter().map(typed).collect();
        self.in_registers(&gathered)
    }

    /// Whether each lane can make a scalar load. In an inner loop, those past the step's end repeat its last lane's.
    pub(super) fn loads_by_lane(&self, load: NodeId, mask: &Mask) -> bool {
        let line = self.matching(self.arg(load, 0), Op::Induction);
        let is_line = line.is_some_and(|[start, step, counter]| {
            self.op(counter) == Op::Iteration && !self.varies(start) && !self.varies(step)
        });
        let is_nested = self.region.body.iter().all(|item| item.access() != Some(load));
        let repeats_last = is_line && is_nested && mask.is_same(&self.live[0]);
        !self.step.lanes.scalable && !self.speculating && (mask.is_full() || repeats_last)
    }

    /// Lanes that share an address are stored in order, so the last one wins.
    pub(super) fn scatter(&mut self, site: &Site, store: NodeId) {
        let (mask, mem, value) = (self.mask_of(site), self.mem(store).clone(), self.arg(store, 2));
        if mask.is_full() && !self.step.lanes.scalable {
            let held = self.variant_cone([value]).into_iter().find(|&node| matches!(self.op(node), Op::Held(_)));
            let (updating, always) = (self.dependents([value], held.as_slice()), self.bool(true));
            for lane in 0..self.step.lanes.count {
                let address = self.in_lane(self.arg(store, 0), lane);
                // Accesses of equal rank keep the order in which they are made.
                let load = |held| (held, self.plan.load(&mem, site.anchor, self.plan.graph.ty(held), address, always));
                let mut known = held.map(load).into_iter().collect();
                self.run_scalar(&updating, lane, &mut known);
                let scalar = known.get(&value).copied().unwrap_or_else(|| self.in_lane(value, lane));
                self.locate(store);
                self.store(&mem, site.anchor, scalar, address, always);
            }
            return;
        }
        let ((addresses, lanes), value) = (self.addresses(store), self.wide(value));
        let (container, bits) = (128 / self.ty(addresses[0]).count(), self.bits(value[0]));
        self.locate(store);
        let value = self.regroup(&value, lanes.count);
        for (start, (addresses, mut vector)) in
            (0..).step_by(lanes.count as usize).zip(addresses.into_iter().zip(value))
        {
            if !lanes.scalable {
                let numbers = self.as_int(vector);
                let numbers = self.resize(numbers, container, false);
                let numbers = self.embed(numbers);
                vector = self.resize(numbers, bits, false);
            }
            let predicate = self.governing(&mask, lanes, start, container);
            self.store(&mem, site.anchor, vector, addresses, predicate);
        }
    }

    /// Scalable vectors of pointers, and the lanes of the step that each holds.
    fn addresses(&mut self, access: NodeId) -> (Wide, Lanes) {
        let (address, least) = (self.arg(access, 0), stored_type(self, access).bits().max(32));
        let (base, indices, scale, signed) = match (self.op(address), &self.owned_args(address)[..]) {
            (Op::Offset(scale), &[base, index]) if !self.varies(base) => {
                let (narrow, signed) = match self.op(index) {
                    op @ (Op::ZExt | Op::SExt) => (self.arg(index, 0), op == Op::SExt),
                    _ => (index, true),
                };
                let bits = self.bits(narrow).max(least);
                let index = self.resize(narrow, bits, signed);
                (self.scalar(base), self.wide(index), scale, signed)
            }
            (Op::Induction, &[start, step, counter]) if !self.varies(start) && self.op(counter) == Op::Iteration => {
                let (start, step, first) = (self.scalar(start), self.scalar(step), self.first_iteration());
                let bits = if self.fits(step, 20, true) { least } else { 64 };
                (self.advance(start, step, first), self.lane_distances(step, bits), 1, true)
            }
            _ => {
                let pointers = self.wide(address);
                return (pointers.iter().map(|&vector| self.embed(vector)).collect(), self.lanes_of(pointers[0]));
            }
        };
        let pointers = |&vector: &NodeId| {
            let indices = self.embed(vector);
            let indices = self.resize(indices, 64, signed);
            self.offset(base, indices, scale as i64)
        };
        (indices.iter().map(pointers).collect(), self.lanes_of(indices[0]))
    }
}
