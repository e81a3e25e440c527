//! Interleaved fields: structure loads and stores for factors of two to four, and zips or unzips for the rest.

use super::contiguous::Run;
use super::mask::Mask;
use super::memory::LaneMap;
use super::registers::{chunk, per_register};
use super::{Wide, Widener};
use crate::analysis::stored_type;
use crate::ir::{Intrinsic, Lanes, NodeId, Op, Ty};

/// The most fields that a structure is taken to have.
const MOST_FIELDS: u32 = 16;

const LOADS: [[Intrinsic; 3]; 2] = [
    [Intrinsic::NeonLd2, Intrinsic::NeonLd3, Intrinsic::NeonLd4],
    [Intrinsic::SveLd2, Intrinsic::SveLd3, Intrinsic::SveLd4],
];
const STORES: [[Intrinsic; 3]; 2] = [
    [Intrinsic::NeonSt2, Intrinsic::NeonSt3, Intrinsic::NeonSt4],
    [Intrinsic::SveSt2, Intrinsic::SveSt3, Intrinsic::SveSt4],
];

/// A structure of `native * zipped` elements: one instruction separates `native` streams, and each of those is unzipped.
#[derive(Clone, Copy)]
struct Factors {
    native: u32,
    zipped: u32,
}

impl Widener<'_, '_> {
    fn factors(&self, map: &LaneMap, elem: Ty, permute: bool) -> Option<Factors> {
        let fields = u32::try_from(map.stride / elem.bytes())
            .ok()
            .filter(|&fields| fields <= MOST_FIELDS && map.stride % elem.bytes() == 0)?;
        let native =
            [3, 4, 2].into_iter().find(|native| fields % native == 0 && (*native == 3 || !permute)).unwrap_or(1);
        let zipped = fields / native;
        // A structure access moves whole registers.
        let whole = (map.run.lanes.count * zipped).is_multiple_of(per_register(elem.bits()));
        (zipped.is_power_of_two() && (native == 1 || whole && !self.speculating)).then_some(Factors { native, zipped })
    }

    /// Whether the gap after the last active lane lies before bytes that the scalar code reads.
    pub(super) fn may_read_gap(&self, map: &LaneMap) -> bool {
        let unconditional =
            self.is_true(self.arg(map.fields[0].0, 1)) && self.sites[&map.fields[0].0].live.is_same(&self.live[0]);
        map.gap == 0 || self.speculating || self.step.more_follows && unconditional
    }

    /// The run with `factor` elements for each lane, of which those are on that `wanted` says.
    pub(super) fn spread(&mut self, run: &Run, factor: u32, bits: u32, wanted: impl Fn(u32) -> bool) -> Run {
        let mask = if run.mask.condition.is_none() && (0..factor).all(&wanted) {
            run.mask.prefix.map_or(Mask::default(), |prefix| {
                let length = self.length(prefix);
                let length = self.with(Op::Mul, length, factor.into());
                self.first_lanes(length)
            })
        } else {
            let on = self.booleans(&run.mask, run.lanes, bits);
            let off = vec![self.int_like(on[0], 0); on.len()];
            let fields: Vec<_> =
                (0..factor).map(|field| if wanted(field) { on.clone() } else { off.clone() }).collect();
            Mask { prefix: None, condition: Some(self.zip(&fields)) }
        };
        Run { lanes: run.lanes.with_count(run.lanes.count * factor), mask, ..run.clone() }
    }

    /// The first `size`-byte elements of all lanes, up to the last field of the last active one.
    pub(super) fn up_to_last_field(&mut self, map: &LaneMap, size: i64) -> Run {
        let length = match map.run.mask.prefix {
            Some(prefix) => self.length(prefix),
            None => self.lane_count(map.run.lanes, 1),
        };
        let length = self.with(Op::Mul, length, map.stride / size);
        let length = self.with(Op::USubSat, length, map.gap / size);
        let lanes = map.run.lanes.with_count(map.run.lanes.count * (map.stride / size) as u32);
        Run { lanes, mask: self.first_lanes(length), ..map.run.clone() }
    }

    pub(super) fn load_field(&mut self, map: &LaneMap, load: NodeId) -> Option<Wide> {
        let (ty, offset) = (self.ty(load), map.fields.iter().find(|&&(member, _)| member == load)?.1);
        let Factors { native, zipped } =
            self.factors(map, ty, self.step.layout.permute_loads).filter(|_| offset % ty.bytes() == 0)?;
        let field = (offset / ty.bytes()) as u32;
        let unconditional = map.run.mask.condition.is_none() && map.gap % ty.bytes() == 0;
        let run = match (self.may_read_gap(map), native) {
            (true, _) => self.spread(&map.run, zipped, ty.bits(), |_| true),
            (false, 1) if unconditional && !map.descends && !map.reversed => self.up_to_last_field(map, ty.bytes()),
            (false, 1) => {
                let (size, read) =
                    (ty.bytes(), if map.descends { map.gap..map.stride } else { 0..map.stride - map.gap });
                self.spread(&map.run, zipped, ty.bits(), |field| {
                    read.start <= i64::from(field) * size && i64::from(field + 1) * size <= read.end
                })
            }
            (false, _) => return None,
        };
        let stream = if native == 1 {
            self.load_run(&run, ty, ty.bits())
        } else {
            self.load_structures(&run, ty, native, field % native)
        };
        // Without the freeze, LLVM would make structure loads of these after all.
        let stream: Wide = stream
            .into_iter()
            .map(|vector| if native == 1 && !run.lanes.scalable { self.freeze(vector) } else { vector })
            .collect();
        Some(self.unzip(&stream, zipped, field / native))
    }

    fn load_structures(&mut self, run: &Run, elem: Ty, fields: u32, field: u32) -> Wide {
        let lanes = chunk(run.lanes, elem.bits());
        let load = |start| {
            let address = self.address_in(run, start, elem.bytes() * i64::from(fields));
            let (sve, predicate) = self.structure_predicate(run, lanes, start, elem.bits());
            let ty = Ty { fields, ..Ty::int(elem.bits()).vector(Lanes { scalable: sve, ..lanes }) };
            let args = if sve { vec![predicate, address] } else { vec![address] };
            let intrinsic = LOADS[usize::from(sve)][fields as usize - 2];
            let loaded = self.effect_once(intrinsic, &run.mem, run.anchor, ty, &args);
            let vector = self.field(loaded, field);
            let vector = self.low_lanes(vector, lanes);
            self.reinterpret(vector, elem.vector(lanes))
        };
        (0..run.lanes.count).step_by(lanes.count as usize).map(load).collect()
    }

    /// Whether the access must be SVE's, and its predicate.
    fn structure_predicate(&mut self, run: &Run, lanes: Lanes, start: u32, bits: u32) -> (bool, NodeId) {
        let predicate = self.predicate(&run.mask, lanes, start, bits, true);
        let sve = lanes.scalable || !self.is_true(predicate);
        (sve, if sve { self.governing(&run.mask, lanes, start, bits) } else { predicate })
    }

    /// `None`, with nothing stored, if the group's layout has no such form.
    pub(super) fn store_fields(&mut self, map: &LaneMap) -> Option<()> {
        if self.store_permuted(map).is_some() {
            return Some(());
        }
        let elem = stored_type(self, map.fields[0].0);
        let regular = |&(member, offset): &(NodeId, i64)| {
            stored_type(self, member).bits() == elem.bits() && offset % elem.bytes() == 0
        };
        let has_gaps = map.fields.len() as i64 * elem.bytes() < map.stride;
        let Factors { native, zipped } = self.factors(map, elem, self.step.layout.permute_stores || has_gaps)?;
        if !map.fields.iter().all(regular) || has_gaps && native > 1 {
            return None;
        }
        let member_at = |field: u32| {
            map.fields.iter().find(|&&(_, offset)| offset == i64::from(field) * elem.bytes()).map(|&(member, _)| member)
        };
        let mut value_of = |field| {
            // Any value will do for a gap, which the mask leaves alone.
            let value = self.wide(self.arg(member_at(field).unwrap_or(map.fields[0].0), 2));
            let value: Wide = value.into_iter().map(|vector| self.as_int(vector)).collect();
            if map.reversed { self.reverse(&value) } else { value }
        };
        let streams: Vec<Vec<_>> =
            (0..native).map(|stream| (0..zipped).map(|part| value_of(part * native + stream)).collect()).collect();
        self.locate(map.fields[0].0);
        let streams: Vec<_> = streams.iter().map(|parts| self.zip(parts)).collect();
        let run = self.spread(&map.run, zipped, elem.bits(), |field| !has_gaps || member_at(field).is_some());
        if native == 1 {
            // Without the freeze, LLVM would make a structure store of each half of a zip.
            let pin = |&vector: &NodeId| if run.lanes.scalable { vector } else { self.freeze(vector) };
            let stream: Wide = streams[0].iter().map(pin).collect();
            self.store_run(&run, &stream);
            return Some(());
        }
        let lanes = self.lanes_of(streams[0][0]);
        for (index, start) in (0..run.lanes.count).step_by(lanes.count as usize).enumerate() {
            let address = self.address_in(&run, start, elem.bytes() * i64::from(native));
            let (sve, predicate) = self.structure_predicate(&run, lanes, start, elem.bits());
            let mut args: Vec<_> =
                streams.iter().map(|stream| if sve { self.embed(stream[index]) } else { stream[index] }).collect();
            args.extend(sve.then_some(predicate).into_iter().chain([address]));
            self.effect(STORES[usize::from(sve)][native as usize - 2], &run.mem, run.anchor, Ty::VOID, &args);
        }
        Some(())
    }
}
