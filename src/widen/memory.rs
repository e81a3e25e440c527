//! Chooses the form of each access from where its lanes go.

use super::contiguous::Run;
use super::mask::Mask;
use super::registers::per_register;
use super::{Site, Wide, Widener};
use crate::analysis::{Address, Group, stored_type};
use crate::ir::{Lanes, NodeId, Op};

/// Where the lanes of a strided group are in memory: lane `l` has `stride` bytes, `l` strides from the first lane's.
pub struct LaneMap {
    /// The members, and where each starts in a lane's bytes. Nobody cares about the other bytes.
    pub fields: Vec<(NodeId, i64)>,
    pub stride: i64,
    /// Whether lane zero is the highest in memory.
    pub reversed: bool,
    /// The bytes that no field covers, toward the next iteration.
    pub gap: i64,
    /// Whether that is toward lower addresses.
    pub descends: bool,
    /// All lanes, lowest address first.
    pub run: Run,
}

impl Widener<'_, '_> {
    pub(super) fn site(&self, access: NodeId) -> Site {
        self.sites[&access].clone()
    }

    pub(super) fn mask_of(&mut self, site: &Site) -> Mask {
        let predicate = self.arg(site.group.members[0], 1);
        if self.speculating { Mask::default() } else { self.narrowed_by(&site.live, predicate) }
    }

    pub(super) fn lane_map(&mut self, site: &Site) -> Option<LaneMap> {
        let Address::Strided { base, stride, .. } = Address::of(self, site.group.members[0]) else { return None };
        let extent = site.group.extent(self);
        let gap = Some(stride.abs() - (extent.end - extent.start)).filter(|&gap| gap >= 0)?;
        let start = if stride > 0 { extent.start } else { extent.start - gap };
        let (reversed, lanes, mut mask) = ((stride < 0) != self.step.backward, self.step.lanes, self.mask_of(site));

        let (base, first) = match self.step.origin.pointers.get(&(base, stride)) {
            Some(&(pointer, later)) => (pointer, self.plan.sub(self.step.first, later)),
            None => (self.scalar(base), self.first_iteration()),
        };
        let mut address = self.offset(base, first, stride);
        if reversed {
            let back = self.lane_count(lanes, -stride.abs());
            let back = self.add_constant(back, stride.abs());
            address = self.offset(address, back, 1);
            if !mask.is_full() {
                let bits = stored_type(self, site.group.members[0]).bits();
                let booleans = self.booleans(&mask, lanes, bits);
                mask = Mask { prefix: None, condition: Some(self.reverse(&booleans)) };
            }
        }
        let run = Run {
            mem: site.group.mem(self),
            anchor: site.anchor,
            address: self.offset_by(address, start),
            lanes,
            mask,
        };
        let fields = site.group.fields(self).into_iter().map(|(member, bytes)| (member, bytes.start - start)).collect();
        Some(LaneMap { fields, stride: stride.abs(), reversed, gap, descends: stride < 0, run })
    }

    fn is_contiguous(&self, access: NodeId) -> bool {
        matches!(Address::of(self, access), Address::Strided { stride, .. } if stride.abs() == stored_type(self, access).bytes())
    }

    pub(super) fn is_contiguous_load(&self, node: NodeId) -> bool {
        matches!(self.op(node), Op::Load(_)) && self.is_contiguous(node)
    }

    /// Whether another load reads the same array half a register away.
    pub(super) fn is_in_window(&self, node: NodeId) -> bool {
        let place = |node: NodeId| match self.is_contiguous_load(node).then(|| Address::of(self, node))? {
            Address::Strided { base, offset, .. } => Some((base, offset)),
            _ => None,
        };
        place(node).is_some_and(|(base, offset)| {
            self.region
                .accesses()
                .into_iter()
                .filter_map(place)
                .any(|other| other.0 == base && other.1.abs_diff(offset) == 8)
        })
    }

    /// A contiguous load may come in vectors for lanes of `container` bits.
    pub(super) fn load_value(&mut self, load: NodeId, container: u32) -> Wide {
        let (site, ty) = (self.site(load), self.ty(load));
        if Address::of(self, load) == Address::Listed {
            return self.load_listed(&site, load);
        }
        if Address::of(self, load) == Address::Uniform {
            let scalar = self.load_uniform(load);
            return self.broadcast(scalar);
        }
        if let Address::Packed { start, tally } = Address::of(self, load)
            && !self.speculating
            && let Some(value) = self.expand(&site, start, tally)
        {
            return value;
        }
        let Some(map) = self.lane_map(&site) else { return self.gather(&site, load) };
        // Whole registers of a long gap are not worth loading.
        if self.step.layout.permute_loads && map.gap >= 16 && self.loads_by_lane(load, &map.run.mask) {
            return self.gather(&site, load);
        }
        self.locate(load);
        let value = if map.stride == ty.bytes() {
            Some(self.load_run(&map.run, ty, container))
        } else {
            self.load_field(&map, load)
        };
        match value {
            Some(value) if map.reversed => self.reverse(&value),
            Some(value) => value,
            None => self.gather(&site, load),
        }
    }

    /// A load from one address is made once, if any lane asks for it.
    pub(super) fn load_uniform(&mut self, load: NodeId) -> NodeId {
        let (site, ty, [address, predicate]) =
            (self.site(load), self.ty(load), [0, 1].map(|index| self.arg(load, index)));
        if self.speculating {
            return self.unsupported(ty);
        }
        let (address, mem) = (self.scalar(address), site.group.mem(self));
        let wanted = if self.varies(predicate) || !self.region.exits.is_empty() {
            let mask = self.mask_of(&site);
            self.any(&mask)
        } else {
            self.scalar(predicate)
        };
        self.locate(load);
        if self.is_true(wanted) {
            return self.load_once(&mem, site.anchor, ty, address, wanted);
        }
        let count = self.resize(wanted, 64, false);
        let run = Run {
            mem,
            anchor: site.anchor,
            address,
            lanes: Lanes::fixed(per_register(ty.bits())),
            mask: self.first_lanes(count),
        };
        let loaded = self.load_run(&run, ty, ty.bits());
        self.lane(&loaded, 0)
    }

    pub(super) fn store_group(&mut self, site: &Site) {
        let store = site.group.members[0];
        if Address::of(self, store) == Address::Listed {
            return self.store_listed(site, store);
        }
        if let Address::Packed { start, tally } = Address::of(self, store)
            && self.compress(site, start, tally).is_some()
        {
            return;
        }
        let is_serial = site.group.members.len() == 1 && self.serial.contains(&self.arg(store, 2));
        let Some(map) =
            self.lane_map(site).filter(|map| !(is_serial && map.run.mask.is_full() && self.has_scalar_lanes()))
        else {
            return self.scatter(site, store);
        };
        if self.is_contiguous(store) {
            let value = self.stored_value(self.arg(store, 2));
            let value = if map.reversed { self.reverse(&value) } else { value };
            self.locate(store);
            return self.store_run(&map.run, &value);
        }
        if self.store_fields(&map).is_some() {
            return;
        }
        for &member in &site.group.members {
            let alone = Site { group: Group::of(member), ..site.clone() };
            let map = self.lane_map(&alone).filter(|_| site.group.members.len() > 1);
            if map.and_then(|map| self.store_fields(&map)).is_none() {
                self.scatter(&alone, member);
            }
        }
    }

    /// SVE truncates as it stores.
    fn stored_value(&mut self, value: NodeId) -> Wide {
        let (op, ty) = (self.op(value), self.ty(value));
        match *self.args(value) {
            [wider]
                if self.step.lanes.scalable
                    && op.is_cast()
                    && self.varies(value)
                    && (ty.bits() + 1..=64).contains(&self.bits(wider)) =>
            {
                self.wide(wider).into_iter().map(|part| self.cast_vector(op, part, ty)).collect()
            }
            _ => self.wide(value),
        }
    }
}
