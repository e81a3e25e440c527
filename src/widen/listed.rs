//! Accesses of straight-line code, with a known address for each lane.

use super::contiguous::Run;
use super::registers::{chunk, per_register};
use super::{Site, Wide, Widener};
use crate::analysis::{Address, base_and_offset, is_store, stored_type};
use crate::ir::{Lanes, NodeId, Ty};
use itertools::Itertools;

/// Bytes between two that are read may be read too, if those are nearer than this.
const PAGE: i64 = 4096;

/// A base and an offset.
type Place = (NodeId, i64);

fn is_run(places: &[Place], size: i64) -> bool {
    places.iter().tuple_windows().all(|(a, b)| a.0 == b.0 && a.1.wrapping_add(size) == b.1)
}

/// Splits lanes into runs that are one integer each: its first lane, and its number of lanes.
fn pieces(places: &[Place], size: i64) -> Vec<(usize, usize)> {
    let (mut pieces, mut lane) = (Vec::new(), 0);
    while lane < places.len() {
        let fits = |&count: &usize| {
            count as i64 * size <= 8
                && lane % count == 0
                && places.get(lane..lane + count).is_some_and(|run| is_run(run, size))
        };
        let count = [8, 4, 2].into_iter().find(fits).unwrap_or(1);
        pieces.push((lane, count));
        lane += count;
    }
    pieces
}

impl Widener<'_, '_> {
    fn places(&self, access: NodeId) -> Vec<Place> {
        self.args(self.arg(access, 0)).iter().map(|&address| base_and_offset(self, address)).collect()
    }

    /// Whether the lanes past the last address are zero.
    pub(super) fn listed_ends_in_zeros(&self, load: NodeId) -> bool {
        let (places, ty) = (self.places(load), self.ty(load));
        let each = chunk(self.step.lanes, ty.bits()).count as usize;
        is_run(&places[places.len() / each * each..], ty.bytes())
    }

    /// The first `count` of `lanes` elements from a place on.
    fn run_at(&mut self, site: &Site, (base, offset): Place, lanes: u32, count: usize) -> Run {
        let (mem, count) = (site.group.mem(self), self.index(count as i64));
        Run {
            mem,
            anchor: site.anchor,
            address: self.offset_by(base, offset),
            lanes: Lanes::fixed(lanes),
            mask: self.first_lanes(count),
        }
    }

    pub(super) fn load_listed(&mut self, site: &Site, load: NodeId) -> Wide {
        let (places, ty) = (self.places(load), self.ty(load));
        let ty = ty.vector(chunk(self.step.lanes, ty.bits()));
        let mut extents = crate::ir::Map::default();
        for other in self
            .region
            .accesses()
            .into_iter()
            .filter(|&other| !is_store(self, other) && Address::of(self, other) == Address::Listed)
        {
            for (base, offset) in self.places(other) {
                let (end, extent) =
                    (offset.saturating_add(self.ty(other).bytes()), extents.entry(base).or_insert(offset..offset));
                *extent = extent.start.min(offset)..extent.end.max(end);
            }
        }
        let total = self.step.lanes.count as usize;
        let vector = |start: usize| {
            let places = &places[start.min(places.len())..(start + ty.count() as usize).min(places.len())];
            match places.first() {
                None => self.int(ty, 0),
                Some(&first)
                    if is_run(places, ty.bytes()) && (self.target.sve || places.len() == ty.count() as usize) =>
                {
                    let run = self.run_at(site, first, ty.count(), places.len());
                    self.load_vector(&run, ty, 0)
                }
                Some(first) => self
                    .load_windows(site, ty, places, extents[&first.0].clone())
                    .unwrap_or_else(|| self.load_pieces(site, ty, places)),
            }
        };
        (0..total).step_by(ty.count() as usize).map(vector).collect()
    }

    /// Loads whole registers from within what the scalar code reads of an array, and picks lanes from them.
    fn load_windows(&mut self, site: &Site, ty: Ty, places: &[Place], extent: std::ops::Range<i64>) -> Option<NodeId> {
        let (base, size, length) = (places[0].0, ty.bytes(), extent.end.checked_sub(extent.start)?);
        let regular = places.iter().all(|&(other, offset)| other == base && (offset - extent.start) % size == 0)
            && length % size == 0;
        if !regular || length >= PAGE || is_run(places, size) {
            return None;
        }
        let window_of = |offset: i64| extent.start + ((offset - extent.start) & !15).min((length - 16).max(0));
        if places.iter().map(|&(_, offset)| window_of(offset)).unique().count() * 2 > pieces(places, size).len() {
            return None;
        }
        let lanes = per_register(ty.bits());
        let pick = |&(_, offset): &Place| {
            let run = self.run_at(site, (base, window_of(offset)), lanes, (length / size).min(lanes.into()) as usize);
            let window = self.load_vector(&run, ty.with_count(lanes), 0);
            Some((self.freeze(window), ((offset - window_of(offset)) / size) as u32))
        };
        let picks: Vec<_> = places.iter().map(pick).pad_using(ty.count() as usize, |_| None).collect();
        Some(self.gather_lanes(ty.scalar(), &picks))
    }

    fn load_pieces(&mut self, site: &Site, ty: Ty, places: &[Place]) -> NodeId {
        if self.speculating {
            return self.unsupported(ty);
        }
        let (mem, always) = (site.group.mem(self), self.bool(true));
        let mut vector = self.int(ty.with_bits(ty.bits()), 0);
        for (lane, count) in pieces(places, ty.bytes()) {
            let (piece, address) = (Ty::int(ty.bits() * count as u32), self.offset_by(places[lane].0, places[lane].1));
            let (loaded, index) =
                (self.load_once(&mem, site.anchor, piece, address, always), self.index((lane / count) as i64));
            let view = self.reinterpret(vector, piece.with_count(ty.count() / count as u32));
            vector = self.insert(view, loaded, index);
        }
        self.reinterpret(vector, ty)
    }

    pub(super) fn store_listed(&mut self, site: &Site, store: NodeId) {
        let (places, value, size) =
            (self.places(store), self.wide(self.arg(store, 2)), stored_type(self, store).bytes());
        let (ty, always) = (self.ty(value[0]), self.bool(true));
        self.locate(store);
        for (places, &vector) in places.chunks(ty.count() as usize).zip(&value) {
            let run = self.run_at(site, places[0], ty.count(), places.len());
            if is_run(places, size) && (self.target.sve || places.len() == ty.count() as usize) {
                self.store_run(&run, &[vector]);
                continue;
            }
            for (lane, count) in pieces(places, size) {
                let view =
                    self.reinterpret(vector, Ty::int(ty.bits() * count as u32).with_count(ty.count() / count as u32));
                let (piece, address) =
                    (self.lane(&[view], (lane / count) as u32), self.offset_by(places[lane].0, places[lane].1));
                self.store(&run.mem, site.anchor, piece, address, always);
            }
        }
    }
}
