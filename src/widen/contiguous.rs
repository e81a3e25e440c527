//! Loads and stores of neighbouring elements.

use super::mask::Mask;
use super::registers::{chunk, per_register};
use super::{Wide, Widener};
use crate::ir::{Anchor, Args, Intrinsic, Lanes, Mem, NodeId, Ty};

/// The place, type and operands of a load.
pub type LoadKey = (Anchor, Ty, Args);

/// Neighbouring elements in memory, one for each lane.
#[derive(Clone)]
pub struct Run {
    pub mem: Mem,
    pub anchor: Anchor,
    pub address: NodeId,
    pub lanes: Lanes,
    pub mask: Mask,
}

impl Widener<'_, '_> {
    /// The address of the vector that starts at lane `start`.
    pub(super) fn address_in(&mut self, run: &Run, start: u32, bytes: i64) -> NodeId {
        let is_register = self.speculating && self.target.max_vscale == 1 && i64::from(start) * bytes % 16 == 0;
        let distance = self.lane_count(Lanes { count: start, scalable: run.lanes.scalable || is_register }, bytes);
        self.offset(run.address, distance, 1)
    }

    /// Each vector gets as many lanes as a register has of `container` bits.
    pub(super) fn load_run(&mut self, run: &Run, elem: Ty, container: u32) -> Wide {
        let lanes = chunk(run.lanes, container);
        (0..run.lanes.count)
            .step_by(lanes.count as usize)
            .map(|start| self.load_vector(run, elem.vector(lanes), start))
            .collect()
    }

    /// How many leading lanes of a fixed vector are on, if that is known and they can be moved as one integer.
    fn scalar_part(&mut self, run: &Run, ty: Ty, start: u32) -> Option<Ty> {
        let length = self.length(run.mask.prefix.filter(|_| !ty.is_scalable() && run.mask.condition.is_none())?);
        let on = u32::try_from(self.constant(length)?).ok()?.checked_sub(start).filter(|&on| on < ty.count())?;
        Some(Ty::int(on * ty.bits())).filter(|part| matches!(part.bits(), 8 | 16 | 32 | 64))
    }

    pub(super) fn load_vector(&mut self, run: &Run, ty: Ty, start: u32) -> NodeId {
        let lanes = ty.lanes.expect("a vector");
        let (address, always) = (self.address_in(run, start, ty.bytes()), self.bool(true));
        let mem = Mem { alignment: run.mem.alignment.min(ty.bytes() as u32), ..run.mem.clone() };
        if self.speculating {
            return self.load_without_fault(&mem, run.anchor, ty, address);
        }
        if let Some(part) = self.scalar_part(run, ty, start) {
            let loaded = self.load_once(&mem, run.anchor, part, address, always);
            let (zeros, first) =
                (self.int(part.vector(Lanes::fixed(ty.count() * ty.bits() / part.bits())), 0), self.index(0));
            let vector = self.insert(zeros, loaded, first);
            return self.reinterpret(vector, ty);
        }
        // Past the end of a fixed vector, the prefix covers only elements that the scalar code reads too.
        let predicate = self.predicate(&run.mask, lanes, start, ty.bits(), false);
        if lanes.scalable || self.constant(predicate).is_some() {
            return self.load_once(&mem, run.anchor, ty, address, predicate);
        }
        let register =
            self.load_once(&mem, run.anchor, ty.vector(Lanes::scalable(per_register(ty.bits()))), address, predicate);
        self.low_lanes(register, lanes)
    }

    pub(super) fn load_once(
        &mut self,
        mem: &Mem,
        anchor: Anchor,
        ty: Ty,
        address: NodeId,
        predicate: NodeId,
    ) -> NodeId {
        let load = || self.plan.load(mem, anchor, ty, address, predicate);
        *self.loaded.entry((anchor, ty, Args::from_slice(&[address, predicate]))).or_insert_with(load)
    }

    /// The same for an intrinsic that loads.
    pub(super) fn effect_once(
        &mut self,
        load: Intrinsic,
        mem: &Mem,
        anchor: Anchor,
        ty: Ty,
        args: &[NodeId],
    ) -> NodeId {
        let load = || self.plan.effect(load, mem, anchor, ty, args);
        *self.loaded.entry((anchor, ty, args.into())).or_insert_with(load)
    }

    pub(super) fn store_run(&mut self, run: &Run, value: &[NodeId]) {
        let (ty, lanes) = (self.ty(value[0]), self.lanes_of(value[0]));
        let mem = Mem { alignment: run.mem.alignment.min(ty.bytes() as u32), ..run.mem.clone() };
        for (start, &vector) in (0..).step_by(lanes.count as usize).zip(value) {
            let address = self.address_in(run, start, ty.bytes());
            let (stored, predicate) = if let Some(part) = self.scalar_part(run, ty, start) {
                let parts = self.reinterpret(vector, part.vector(Lanes::fixed(ty.count() * ty.bits() / part.bits())));
                (self.lane(&[parts], 0), self.bool(true))
            } else {
                let predicate = self.predicate(&run.mask, lanes, start, ty.bits(), true);
                (if self.constant(predicate).is_some() { vector } else { self.embed(vector) }, predicate)
            };
            self.store(&mem, run.anchor, stored, address, predicate);
        }
    }
}
