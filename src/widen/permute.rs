//! Builds fixed registers byte by byte with `tbl`, straight from memory where the lane maps allow. Lane order and memory
//! order meet here and nowhere else: a register seen as bytes is in memory order on both byte orders.

use super::contiguous::Run;
use super::memory::LaneMap;
use super::registers::chunk;
use super::{Wide, Widener};
use crate::analysis::{Byte, bytes_of, stored_type};
use crate::ir::{Intrinsic, Lanes, NodeId, Op, Ty};
use itertools::Itertools;

const BYTES: Ty = Ty { lanes: Some(Lanes::fixed(16)), ..Ty::I8 };
const TABLES: [Intrinsic; 4] = [Intrinsic::NeonTbl1, Intrinsic::NeonTbl2, Intrinsic::NeonTbl3, Intrinsic::NeonTbl4];
/// A longer structure would need too many registers for each result.
const LONGEST_STRIDE: i64 = 32;

/// One byte of a result.
#[derive(Clone, Copy)]
enum Source {
    Constant(u8),
    /// By its offset from the first lane's structure.
    Memory(i64),
    Register(NodeId, u8),
}

impl Widener<'_, '_> {
    /// Where the byte of this significance is among the `size` bytes of a value in memory. This is its own inverse.
    fn in_memory(&self, index: i64, size: i64) -> i64 {
        if self.target.big_endian { size - 1 - index } else { index }
    }

    /// The map of the loads that these bytes come from, if they are one group that can be read as plain memory.
    fn common_map(&mut self, bytes: &[Byte]) -> Option<LaneMap> {
        let loads: Vec<_> =
            bytes.iter().filter_map(|byte| if let &Byte::Of { load, .. } = byte { Some(load) } else { None }).collect();
        let site = self
            .sites
            .get(loads.first()?)
            .filter(|site| loads.iter().all(|load| site.group.members.contains(load)))?
            .clone();
        let plain = self.step.layout.permute_loads
            && !self.step.lanes.scalable
            && (self.speculating || self.is_true(self.arg(loads[0], 1)));
        let map = plain.then(|| self.lane_map(&site))??;
        (map.run.mask.condition.is_none() && (!map.descends || map.gap == 0) && map.stride <= LONGEST_STRIDE)
            .then_some(map)
    }

    fn source_in(&self, map: &LaneMap, lane: i64, byte: Byte) -> Source {
        match byte {
            Byte::Of { load, index } => {
                let field = map.fields.iter().find(|&&(member, _)| member == load).expect("a member").1;
                let lane = if map.reversed { i64::from(self.step.lanes.count) - 1 - lane } else { lane };
                Source::Memory(lane * map.stride + field + self.in_memory(index.into(), self.ty(load).bytes()))
            }
            Byte::Constant(value) => Source::Constant(value),
            Byte::Sign => unreachable!("signs are shifted in"),
        }
    }

    /// A value that is made of a structure's bytes, without de-interleaving its fields first.
    pub(super) fn permuted_value(&mut self, node: NodeId) -> Option<Wide> {
        let mut bytes = self.step.layout.permute_loads.then(|| bytes_of(self, node))??;
        let (ty, map) = (self.ty(node), self.common_map(&bytes)?);
        // Unzips, which all pipes can do, serve a plain field of such a structure.
        let unzips = |load| {
            (map.stride as u64).is_power_of_two()
                && map.fields.iter().all(|&(_, offset)| offset % self.ty(load).bytes() == 0)
        };
        if matches!(self.op(node), Op::Load(_)) && unzips(node) || map.stride == self.ty(map.fields[0].0).bytes() {
            return None;
        }
        let signs = bytes.iter().filter(|&&byte| byte == Byte::Sign).count();
        bytes.rotate_right(signs);
        bytes[..signs].fill(Byte::Constant(0));
        let (size, lanes) = (ty.bytes(), chunk(self.step.lanes, ty.bits()));
        let source =
            |offset: i64| self.source_in(&map, offset / size, bytes[self.in_memory(offset % size, size) as usize]);
        let sources: Vec<_> = (0..i64::from(self.step.lanes.count) * size).map(source).collect();
        let vector = |sources: &[Source]| {
            let register = self.assemble_bytes(Some(&map), sources);
            let register = self.reinterpret(register, Ty::int(ty.bits()).with_count(128 / ty.bits()));
            let register = self.with(Op::AShr, register, 8 * signs as i64);
            let vector = self.slice(register, 0, lanes);
            self.reinterpret(vector, ty.vector(lanes))
        };
        Some(sources.chunks((i64::from(lanes.count) * size) as usize).map(vector).collect())
    }

    /// Stores a structure without gaps as plain registers.
    pub(super) fn store_permuted(&mut self, map: &LaneMap) -> Option<()> {
        let (lanes, sizes) = (
            i64::from(self.step.lanes.count),
            map.fields.iter().map(|&(store, _)| stored_type(self, store).bytes()).collect_vec(),
        );
        let fits = self.step.layout.permute_stores && !self.step.lanes.scalable && map.run.mask.condition.is_none();
        if !fits
            || sizes.iter().sum::<i64>() != map.stride
            || lanes * map.stride % 16 != 0
            || map.stride > LONGEST_STRIDE
        {
            return None;
        }
        let values: Vec<_> = map.fields.iter().map(|&(store, _)| self.arg(store, 2)).collect();
        let traced: Option<Vec<_>> =
            values.iter().map(|&value| bytes_of(self, value).filter(|bytes| !bytes.contains(&Byte::Sign))).collect();
        let from = traced.as_ref().and_then(|traced| self.common_map(&traced.concat()));
        if from.is_none() && sizes.iter().all_equal() && sizes.len().is_power_of_two() {
            return None;
        }
        let mut sources = vec![Source::Constant(0); (lanes * map.stride) as usize];
        for (field, (&(_, offset), &size)) in map.fields.iter().zip(&sizes).enumerate() {
            let registers = if from.is_none() { self.wide(values[field]) } else { Vec::new() };
            let registers: Vec<_> =
                registers.into_iter().map(|vector| (self.ty(vector).count(), self.as_bytes(vector))).collect();
            for (lane, byte) in itertools::iproduct!(0..lanes, 0..size) {
                let place = if map.reversed { lanes - 1 - lane } else { lane };
                sources[(place * map.stride + offset + byte) as usize] = match (&from, &traced) {
                    (Some(from), Some(traced)) => {
                        self.source_in(from, lane, traced[field][self.in_memory(byte, size) as usize])
                    }
                    _ => {
                        let each = i64::from(registers[0].0);
                        Source::Register(registers[(lane / each) as usize].1, (lane % each * size + byte) as u8)
                    }
                };
            }
        }
        self.locate(map.fields[0].0);
        let registers: Wide = sources.chunks(16).map(|sources| self.assemble_bytes(from.as_ref(), sources)).collect();
        let run = self.spread(&map.run, map.stride as u32, 8, |_| true);
        self.store_run(&run, &registers);
        Some(())
    }

    fn as_bytes(&mut self, vector: NodeId) -> NodeId {
        let register = self.pad(vector);
        self.reinterpret(register, BYTES)
    }

    /// One register. Bytes from memory are taken from as few loads as cover them, none of which passes the last field.
    fn assemble_bytes(&mut self, map: Option<&LaneMap>, sources: &[Source]) -> NodeId {
        let offsets: Vec<_> = sources
            .iter()
            .filter_map(|source| if let &Source::Memory(offset) = source { Some(offset) } else { None })
            .sorted()
            .collect();
        let mut windows: Vec<(i64, NodeId)> = Vec::new();
        if let Some(map) = map {
            let (run, end) = self.readable_bytes(map);
            let aligned = offsets.iter().map(|offset| offset & !15).dedup().collect_vec();
            let mut starts: Vec<i64> = Vec::new();
            offsets.iter().for_each(|&offset| {
                starts.extend(starts.last().is_none_or(|start| offset >= start + 16).then_some(offset))
            });
            for start in if aligned.len() <= starts.len() { aligned } else { starts } {
                let start = start.min((end - 16).max(0));
                windows.push((start, self.load_vector(&run, BYTES, start as u32)));
            }
        }
        let place = |source: &Source| match *source {
            Source::Memory(offset) => windows
                .iter()
                .find(|(start, _)| (0..16).contains(&(offset - start)))
                .map(|&(start, window)| (window, (offset - start) as u8)),
            Source::Register(register, byte) => Some((register, byte)),
            Source::Constant(_) => None,
        };
        let places: Vec<_> = sources.iter().map(place).pad_using(16, |_| None).collect();
        let registers: Vec<_> = places.iter().flatten().map(|&(register, _)| register).unique().collect();
        let constant = |lane: usize| {
            if let Some(&Source::Constant(value)) = sources.get(lane) { Some(value.into()) } else { Some(0) }
        };
        let mut result = self.constants(BYTES, (0..16).map(constant));
        for table in registers.chunks(TABLES.len()) {
            let index = |place: &Option<(NodeId, u8)>| {
                let found = place.and_then(|(register, byte)| {
                    Some(16 * table.iter().position(|&other| other == register)? as u64 + u64::from(byte))
                });
                found.or(Some(0xff))
            };
            let indices = self.constants(BYTES, places.iter().map(index));
            let part = self.look_up_bytes(table, indices);
            result = self.or(result, part);
        }
        result
    }

    /// The bytes of all lanes, and how many of them an unmasked load may cover.
    fn readable_bytes(&mut self, map: &LaneMap) -> (Run, i64) {
        let all = i64::from(self.step.lanes.count) * map.stride;
        if self.may_read_gap(map) && all >= 16 || self.speculating {
            return (self.spread(&map.run, map.stride as u32, 8, |_| true), all);
        }
        (self.up_to_last_field(map, 1), all - map.gap)
    }

    /// An index past the end of the table gives zero.
    fn look_up_bytes(&mut self, table: &[NodeId], indices: NodeId) -> NodeId {
        self.call(TABLES[table.len() - 1], BYTES, &[table, &[indices]].concat())
    }

    pub(super) fn in_set(&mut self, node: NodeId) -> Wide {
        let (Op::InSet(list), &[byte, test]) = (self.op(node), self.args(node)) else { unreachable!("a test") };
        let (members, bytes) = (self.list(list).to_vec(), self.wide(byte));
        if !(self.step.lanes.scalable && self.target.sve2 && self.fills_register(bytes[0])) {
            return self.wide(test);
        }
        let members = self.constants(BYTES, members.into_iter().cycle().take(16));
        let (members, ty) = (self.repeat(members), self.ty(bytes[0]).with_bits(1));
        let all = self.int(ty, 1);
        bytes.into_iter().map(|bytes| self.call(Intrinsic::SveMatch, ty, &[all, bytes, members])).collect()
    }

    pub(super) fn look_up(&mut self, node: NodeId) -> Wide {
        let Op::Lookup(list) = self.op(node) else { unreachable!("a look-up") };
        let (ty, index) = (self.ty(node), self.arg(node, 0));
        let (size, indices) = (ty.bytes(), self.wide(index));
        let bytes = |entry: &Option<u64>| {
            (0..size).map(|byte| Some(entry.unwrap_or(0) >> (8 * self.in_memory(byte, size)) & 0xff)).collect_vec()
        };
        let bytes: Vec<_> = self.list(list).iter().flat_map(bytes).collect();
        let table: Vec<_> = bytes
            .chunks(16)
            .map(|part| self.constants(BYTES, part.iter().copied().pad_using(16, |_| Some(0))))
            .collect();
        if self.step.lanes.scalable && (table.len() > 1 || !self.fills_register(indices[0])) {
            return self.unsupported_value(ty);
        }
        // Each index becomes the offsets of its entry's bytes.
        let (spread, offsets) = (0..size).fold((0, 0), |(spread, offsets), byte| {
            (spread | size << (8 * byte), offsets | self.in_memory(byte, size) << (8 * byte))
        });
        let vector = |indices: NodeId| {
            let (lanes, scaled) = (self.lanes_of(indices), self.with(Op::Mul, indices, spread));
            let indices = self.add_constant(scaled, offsets);
            if lanes.scalable {
                let bytes_ty = BYTES.vector(Lanes::scalable(16));
                let (zeros, indices) = (self.int(bytes_ty, 0), self.reinterpret(indices, bytes_ty));
                let table = self.make(Op::Embed, bytes_ty, &[zeros, table[0]]);
                let found = self.call(Intrinsic::SveTbl, bytes_ty, &[table, indices]);
                return self.reinterpret(found, ty.vector(lanes));
            }
            let (indices, mut found) = (self.as_bytes(indices), self.int(BYTES, 0));
            for (first, part) in (0..).step_by(64).zip(table.chunks(4)) {
                let indices = self.add_constant(indices, -first);
                let part = self.look_up_bytes(part, indices);
                found = self.or(found, part);
            }
            let found = self.reinterpret(found, ty.with_count(128 / ty.bits()));
            self.slice(found, 0, lanes)
        };
        indices.into_iter().map(vector).collect()
    }
}
