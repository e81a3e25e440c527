//! Loads of neighbouring fields whose structures are not neighbours: one structure for all lanes, or one anywhere for
//! each lane.

use super::registers::chunk;
use super::{Site, Wide, Widener};
use crate::analysis::{Group, is_store};
use crate::ir::{Anchor, Intrinsic, Lanes, Mem, NodeId, Op, Ty};
use crate::target::REGISTER_BITS;
use itertools::Itertools;

const REPLICATING: [Intrinsic; 3] = [Intrinsic::NeonLd2r, Intrinsic::NeonLd3r, Intrinsic::NeonLd4r];

/// Loads of neighbouring elements, under one predicate and with no store between them.
struct Row {
    /// By address.
    members: Vec<NodeId>,
    /// The member that is asked for.
    field: u32,
    mem: Mem,
    anchor: Anchor,
}

impl Widener<'_, '_> {
    /// An address without its constant offsets, and their sum.
    fn without_offsets(&mut self, address: NodeId) -> (NodeId, i64) {
        if !matches!(self.op(address), Op::Offset(_) | Op::Induction) {
            return (address, 0);
        }
        let mut args = self.owned_args(address);
        let (base, offset) = self.without_offsets(args[0]);
        args[0] = base;
        match self.with_constant(address, Op::Offset(1)) {
            Some((_, own)) => (base, offset.wrapping_add(own as i64)),
            None => (self.remake(address, &args), offset),
        }
    }

    /// The row of `load`. Of a run of neighbours, each row takes as many as `take` says.
    fn row_of(&mut self, site: &Site, load: NodeId, take: impl Fn(usize) -> usize) -> Option<Row> {
        let (ty, predicate) = (self.ty(load), self.arg(load, 1));
        let is_alike = |&(&other, own): &(&NodeId, &Site)| {
            own.since == site.since && !is_store(self, other) && self.ty(other) == ty && self.arg(other, 1) == predicate
        };
        let alike = self.sites.iter().filter(is_alike).map(|(&other, _)| other).sorted().collect_vec();
        let (base, _) = self.without_offsets(self.arg(load, 0));
        let places = alike.into_iter().map(|other| (self.without_offsets(self.arg(other, 0)), other));
        let places = places.filter(|&((other, _), _)| other == base).sorted().collect_vec();
        let mut runs = places.chunk_by(|(a, _), (b, _)| a.1.wrapping_add(ty.bytes()) == b.1);
        let mut rest = runs.find(|run| run.iter().any(|&(_, member)| member == load))?;
        loop {
            let members = rest.split_off(..take(rest.len()))?.iter().map(|&(_, member)| member).collect_vec();
            if let Some(field) = members.iter().position(|&member| member == load) {
                let anchor = members.iter().map(|member| self.sites[member].anchor).min_by_key(|anchor| anchor.rank)?;
                let mem = Group { members: members.clone() }.mem(self);
                return (members.len() > 1).then_some(Row { members, field: field as u32, mem, anchor });
            }
        }
    }

    /// The type of a structure load of `fields` vectors, if it has an instruction.
    fn structure_of(&self, elem: Ty, fields: usize) -> Option<Ty> {
        let lanes = chunk(self.step.lanes, elem.bits());
        let fits = !lanes.scalable && lanes.count * elem.bits() >= 64 && elem != Ty::PTR && !self.speculating;
        fits.then_some(Ty { fields: fields as u32, ..Ty::int(elem.bits()).vector(lanes) })
    }

    fn field_of(&mut self, structure: NodeId, row: &Row) -> NodeId {
        let vector = self.field(structure, row.field);
        let elem = self.ty(row.members[0]);
        self.cast_vector(Op::BitCast, vector, elem)
    }

    /// A field of a structure that all lanes share, by `ld2r` to `ld4r`.
    pub(super) fn load_replicated(&mut self, load: NodeId) -> Option<Wide> {
        let (ty, site) = (self.ty(load), self.site(load));
        if !self.is_true(self.arg(load, 1)) || !self.region.exits.is_empty() {
            return None;
        }
        let row = self.row_of(&site, load, |left| left.min(4))?;
        let structure = self.structure_of(ty, row.members.len())?;
        // A product takes its factor from one lane, and a scalar operation needs no lanes.
        let needs_no_copies = |user: NodeId| {
            let factors = if matches!(self.op(user), Op::FMul | Op::Fma | Op::FMulAdd) { 2 } else { 0 };
            let args = self.args(user).iter().take(if self.varies(user) { factors } else { usize::MAX });
            args.into_iter().any(|arg| row.members.contains(arg))
        };
        if self.variant_cone(self.region.work()).into_iter().any(needs_no_copies) {
            return None;
        }
        let address = self.scalar(self.arg(row.members[0], 0));
        self.locate(load);
        let loaded = self.effect_once(REPLICATING[row.members.len() - 2], &row.mem, row.anchor, structure, &[address]);
        Some(vec![self.field_of(loaded, &row); (self.step.lanes.count / structure.count()) as usize])
    }

    /// A field of a structure that each fixed lane has for itself. Rows of three are loaded lane by lane, with `ld3`.
    /// Those of two, four or more are loaded whole and transposed in registers.
    pub(super) fn load_rows(&mut self, site: &Site, load: NodeId) -> Option<Wide> {
        let ty = self.ty(load);
        let most = (REGISTER_BITS / ty.bits()) as usize;
        let row = self.row_of(site, load, |left| if left == 3 { 3 } else { most.min(1 << left.ilog2()) })?;
        let (fields, first) = (row.members.len() as u32, self.arg(row.members[0], 0));
        let addresses = (0..self.step.lanes.count).map(|lane| self.in_lane(first, lane)).collect_vec();
        self.locate(load);
        if fields == 3 {
            let structure = self.structure_of(ty, 3)?;
            let vector = |addresses: &[NodeId]| {
                let mut loaded =
                    self.effect_once(Intrinsic::NeonLd3r, &row.mem, row.anchor, structure, &addresses[..1]);
                for (lane, &address) in (1..).zip(&addresses[1..]) {
                    let [x, y, z] = [0, 1, 2].map(|field| self.field(loaded, field));
                    let args = [x, y, z, self.index(lane), address];
                    loaded = self.effect_once(Intrinsic::NeonLd3Lane, &row.mem, row.anchor, structure, &args);
                }
                self.field_of(loaded, &row)
            };
            return Some(addresses.chunks(structure.count() as usize).map(vector).collect());
        }
        let (bits, always) = (fields * ty.bits(), self.bool(true));
        let register = Ty::int(ty.bits()).vector(chunk(Lanes::fixed(self.step.lanes.count * fields), ty.bits()));
        let piece = if bits == REGISTER_BITS { register } else { Ty::int(bits) };
        let vector = |addresses: &[NodeId]| {
            let load = |&address: &NodeId| Some(self.load_once(&row.mem, row.anchor, piece, address, always));
            let whole = match addresses.iter().map(load).collect_vec()[..] {
                [Some(only)] => only,
                ref pieces => self.assemble(piece.with_count(pieces.len() as u32), pieces),
            };
            self.reinterpret(whole, register)
        };
        let stream = addresses.chunks((register.count() / fields) as usize).map(vector).collect_vec();
        let value = self.unzip(&stream, fields, row.field);
        let typed = self.ty(value[0]).holding(ty);
        Some(value.into_iter().map(|vector| self.reinterpret(vector, typed)).collect())
    }
}
