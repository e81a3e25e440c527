//! Values that run across the lanes: scans, tallies with their filters and expansions, and affine recurrences.

use super::contiguous::Run;
use super::mask::Mask;
use super::registers::chunk;
use super::{Site, Wide, Widener};
use crate::analysis::stored_type;
use crate::ir::{Flags, IntPredicate, Intrinsic, Lanes, NodeId, Op, Ty};

impl Widener<'_, '_> {
    /// Each lane combined with all lanes before it in its own vector.
    fn scan_vector(&mut self, op: Op, mut vector: NodeId) -> NodeId {
        let ty = self.ty(vector);
        if ty.is_scalable() {
            return self.unsupported(ty);
        }
        let identity = self.identity(op, ty, Flags::NONE);
        for distance in (0..ty.count().ilog2()).map(|step| 1 << step) {
            let earlier = self.shift_in(identity, vector, distance);
            vector = self.binary(op, vector, earlier);
        }
        vector
    }

    fn spread_last(&mut self, vector: NodeId) -> NodeId {
        let ty = self.ty(vector);
        if ty.is_scalable() {
            self.unsupported(ty)
        } else {
            self.shuffle(vector, vector, (0..ty.count()).map(|_| Some(ty.count() - 1)))
        }
    }

    /// The running values, and the total in all lanes. The carry joins last, so that only one operation waits for it.
    pub(super) fn scan(&mut self, op: Op, terms: &[NodeId], carry: NodeId) -> (Wide, NodeId) {
        let (identity, mut running) =
            (self.plan.graph.identity(op, self.plan.graph.ty(carry), Flags::NONE), Wide::new());
        let mut total = identity;
        for &vector in terms {
            let own = self.scan_vector(op, vector);
            let so_far = self.binary(op, own, total);
            total = self.spread_last(so_far);
            running.push(self.binary(op, so_far, carry));
        }
        (running, self.binary(op, carry, total))
    }

    pub(super) fn scan_of(&mut self, index: usize, op: Op) -> (Wide, NodeId) {
        let term = self.region.carried[index].inputs[0];
        let (ty, value) = (self.ty(term), self.wide(term));
        let identity = self.identity(op, ty, Flags::NONE);
        let terms = self.keep(&self.live[0].clone(), &value, identity);
        self.scan(op, &terms, self.states[index][0])
    }

    fn tally_mask(&mut self, index: usize) -> Mask {
        self.narrowed_by(&self.live[0].clone(), self.region.carried[index].inputs[0])
    }

    /// One in the lanes that a tally counts.
    fn tally_ones(&mut self, index: usize, bits: u32) -> Wide {
        let (mask, lanes) = (self.tally_mask(index), self.step.lanes);
        let booleans = self.booleans(&mask, lanes, bits);
        self.resize_all(&booleans, bits, false)
    }

    /// The low bits of a tally in each lane.
    pub(super) fn tally_lanes(&mut self, tally: NodeId, bits: u32) -> Wide {
        let index = self.index_of(tally);
        let (ones, before) = (self.tally_ones(index, bits), self.states[index][0]);
        let (before, lanes) = (self.resize(before, bits, false), self.lanes_of(ones[0]));
        let before = self.splat(before, lanes);
        let (running, _) = self.scan(Op::Add, &ones, before);
        self.combine(Op::Sub, &running, &ones)
    }

    /// For each vector of `bits`-bit lanes, its predicate and how many lanes that has on.
    fn counts(&mut self, mask: &Mask, bits: u32) -> Vec<(NodeId, NodeId)> {
        let (total, lanes) = (self.step.lanes.count, chunk(self.step.lanes, bits));
        let bits = if lanes.scalable { 128 / lanes.count } else { bits };
        let count = |start| {
            let predicate = self.governing(mask, lanes, start, bits);
            (predicate, self.call(Intrinsic::SveCount, Ty::I64, &[predicate, predicate]))
        };
        (0..total).step_by(lanes.count as usize).map(count).collect()
    }

    /// The width of the lanes in which a tally's accesses count it.
    fn tally_width(&self, tally: NodeId) -> u32 {
        let packed =
            self.region.accesses().into_iter().filter(|&access| self.args(self.arg(access, 0)).get(2) == Some(&tally));
        packed.map(|access| self.container_of(access)).max().unwrap_or(32)
    }

    /// `compact` takes words and doublewords only.
    fn container_of(&self, access: NodeId) -> u32 {
        stored_type(self, access).bits().max(if crate::analysis::is_store(self, access) { 32 } else { 8 })
    }

    pub(super) fn next_tally(&mut self, index: usize) -> NodeId {
        let (mask, bits) = (self.tally_mask(index), self.tally_width(self.region.carried[index].phi));
        self.counts(&mask, bits).into_iter().fold(self.states[index][0], |sum, (_, count)| self.add(sum, count))
    }

    /// The `count` elements from a tally's position on.
    fn packed_run(&mut self, site: &Site, start: NodeId, position: NodeId, lanes: Lanes, count: NodeId) -> Run {
        let (start, size) = (self.scalar(start), stored_type(self, site.group.members[0]).bytes());
        Run {
            mem: site.group.mem(self),
            anchor: site.anchor,
            address: self.offset(start, position, size),
            lanes,
            mask: self.first_lanes(count),
        }
    }

    /// Stores the lanes that a tally counts next to each other. `None` if the store has another predicate.
    pub(super) fn compress(&mut self, site: &Site, start: NodeId, tally: NodeId) -> Option<()> {
        let (store, index) = (site.group.members[0], self.index_of(tally));
        let always = self.is_true(self.arg(store, 1));
        if !site.live.is_same(&self.live[0]) || !always && self.arg(store, 1) != self.region.carried[index].inputs[0] {
            return None;
        }
        let (ty, bits, counted) = (stored_type(self, store), self.container_of(store), self.tally_mask(index));
        let value = self.wide(self.arg(store, 2));
        self.locate(store);
        let numbers: Wide = value.iter().map(|&vector| self.as_int(vector)).collect();
        let numbers = self.resize_all(&numbers, bits, false);
        let mut position = self.states[index][0];
        for (&vector, (predicate, count)) in numbers.iter().zip(self.counts(&counted, bits)) {
            let register = self.pack(vector);
            let register_ty = self.ty(register);
            let compacted = self.call(Intrinsic::SveCompact, register_ty, &[predicate, register]);
            let compacted = self.resize(compacted, ty.bits(), false);
            let run = self.packed_run(site, start, position, Lanes::scalable(register_ty.count()), count);
            self.store_run(&run, &[compacted]);
            position = self.add(position, count);
        }
        if always {
            // A branchless filter also leaves its last element behind the others, if that one does not count.
            let (live, flags) = (site.live.clone(), self.wide(self.region.carried[index].inputs[0]));
            let (flags, counts, filler) =
                (self.resize_all(&flags, bits, false), self.int(Ty::int(bits), 1), self.int(ty, 0));
            let (last, counts) = (self.last_active(&live, &value, filler), self.last_active(&live, &flags, counts));
            let extra = self.compare_with(IntPredicate::EQ, counts, 0);
            let extra = self.resize(extra, 64, false);
            let run = self.packed_run(site, start, position, Lanes::scalable(128 / ty.bits()), extra);
            let last = self.splat(last, run.lanes);
            self.store_run(&run, &[last]);
        }
        Some(())
    }

    /// Loads neighbouring elements into the lanes that a tally counts.
    pub(super) fn expand(&mut self, site: &Site, start: NodeId, tally: NodeId) -> Option<Wide> {
        let (load, index) = (site.group.members[0], self.index_of(tally));
        if self.step.lanes.scalable
            || !site.live.is_same(&self.live[0])
            || self.arg(load, 1) != self.region.carried[index].inputs[0]
        {
            return None;
        }
        let (ty, counted) = (self.ty(load), self.tally_mask(index));
        let (ones, mut position, mut value) = (self.tally_ones(index, ty.bits()), self.states[index][0], Wide::new());
        for (ones, (_, count)) in ones.into_iter().zip(self.counts(&counted, ty.bits())) {
            let run = self.packed_run(site, start, position, Lanes::scalable(128 / ty.bits()), count);
            let (loaded, running) =
                (self.load_run(&run, Ty::int(ty.bits()), ty.bits())[0], self.scan_vector(Op::Add, ones));
            let indices = self.sub(running, ones);
            let (indices, register_ty, lanes) = (self.embed(indices), self.ty(loaded), self.lanes_of(ones));
            let spread = self.call(Intrinsic::SveTbl, register_ty, &[loaded, indices]);
            let spread = self.low_lanes(spread, lanes);
            value.push(self.reinterpret(spread, ty.vector(lanes)));
            position = self.add(position, count);
        }
        Some(value)
    }

    /// The factor and addend that make zero, one, two and so on steps of an affine recurrence, up to a whole step's.
    fn jumps(&mut self, index: usize) -> Vec<[NodeId; 2]> {
        let ([factor, addend], count) =
            ([0, 1].map(|input| self.region.carried[index].inputs[input]), self.step.lanes.count as usize);
        let none = [self.int_like(factor, 1), self.int_like(factor, 0)];
        let further = |&[times, plus]: &[NodeId; 2]| {
            let scaled = self.mul(plus, factor);
            Some([self.mul(times, factor), self.add(scaled, addend)])
        };
        std::iter::successors(Some(none), further).take(count + 1).collect()
    }

    /// The lanes of an affine recurrence, `ahead` iterations later.
    pub(super) fn affine_lanes(&mut self, index: usize, ahead: usize) -> Wide {
        let (seed, jumps) = (self.states[index][0], self.jumps(index));
        let (ty, lanes) = (self.ty(seed), chunk(self.step.lanes, self.bits(seed)));
        if lanes.scalable {
            return self.unsupported_value(ty);
        }
        let seeds = self.splat(seed, lanes);
        let vector = |jumps: &[[NodeId; 2]]| {
            let [times, plus] = [0, 1].map(|part| {
                self.assemble(ty.vector(lanes), &jumps.iter().map(|jump| Some(jump[part])).collect::<Vec<_>>())
            });
            let scaled = self.mul(seeds, times);
            self.add(scaled, plus)
        };
        jumps[ahead..].chunks_exact(lanes.count as usize).map(vector).collect()
    }

    pub(super) fn next_affine(&mut self, index: usize) -> NodeId {
        let (seed, active) = (self.states[index][0], self.live[0].clone());
        if active.is_full() && !self.step.lanes.scalable {
            let [times, plus] = *self.jumps(index).last().expect("a jump");
            let scaled = self.mul(seed, times);
            return self.add(scaled, plus);
        }
        let after = self.affine_lanes(index, 1);
        self.last_active(&active, &after, seed)
    }
}
