//! Values that differ by the position of the lane: [`Op::PerLane`] and [`Op::Pick`].

use super::registers::chunk;
use super::{Wide, Widener};
use crate::ir::{Intrinsic, Lanes, NodeId, Op, Ty};
use itertools::Itertools;

impl Widener<'_, '_> {
    /// Where a lane is in its group of `period`. This is its own inverse.
    fn position(&self, lane: u32, period: u32) -> u32 {
        if self.step.backward { period - 1 - lane % period } else { lane % period }
    }

    /// Repeats the pattern of one fixed register in all of a scalable one.
    pub(super) fn repeat(&mut self, register: NodeId) -> NodeId {
        let args = [self.embed(register), self.index(0)];
        let ty = self.ty(args[0]);
        self.call(Intrinsic::SveDupQuad, ty, &args)
    }

    /// Whether a scalable value with this period is the same in each 128 bits.
    fn repeats_in_register(&self, ty: Ty, period: u32) -> bool {
        let lanes = chunk(self.step.lanes, ty.bits());
        lanes.count * ty.bits() == 128 && lanes.count.is_multiple_of(period) && ty != Ty::PTR
    }

    /// In straight-line code the scalars do not repeat, and the lanes past them are zero.
    pub(super) fn has_zeros_past_end(&self, node: NodeId) -> bool {
        !self.region.repeats && self.args(node).len() < self.step.lanes.count as usize
    }

    /// For a scalar that is taken out of a vector: the `count` lanes around it, and its lane among those.
    fn lane_of_register(&mut self, scalar: NodeId, count: u32) -> Option<(NodeId, u32)> {
        let (vector, lane) = self
            .with_constant(scalar, Op::Extract)
            .filter(|&(vector, _)| self.ty(vector).count().is_multiple_of(count))?;
        let (lane, fixed) = (lane as u32, !self.step.lanes.scalable);
        fixed.then(|| (self.slice(vector, lane - lane % count, Lanes::fixed(count)), lane % count))
    }

    pub(super) fn per_lane(&mut self, node: NodeId) -> Wide {
        let (ty, total) = (self.ty(node), self.step.lanes);
        let scalars: Vec<_> = self.owned_args(node).iter().map(|&arg| self.scalar(arg)).collect();
        let (period, count) = (scalars.len() as u32, chunk(total, ty.bits()).count);
        if total.scalable && !self.repeats_in_register(ty, period) {
            return self.unsupported_value(ty);
        }
        let (zeros, zero) = (self.has_zeros_past_end(node), self.int(ty, 0));
        let vector = |start: u32| {
            let scalar =
                |lane| if zeros && lane >= period { zero } else { scalars[self.position(lane, period) as usize] };
            let lanes: Vec<_> = (start..start + count).map(scalar).collect();
            if let Some(picks) = lanes
                .iter()
                .take(period.saturating_sub(start) as usize)
                .map(|&lane| self.lane_of_register(lane, count))
                .collect::<Option<Vec<_>>>()
                && picks.len() == count as usize
            {
                return self.gather_lanes(ty, &picks.into_iter().map(Some).collect_vec());
            }
            let lanes: Vec<_> = lanes.into_iter().map(Some).collect();
            let fixed = self.assemble(ty.vector(Lanes::fixed(count)), &lanes);
            if total.scalable { self.repeat(fixed) } else { fixed }
        };
        (0..total.count).step_by(count as usize).map(vector).collect()
    }

    pub(super) fn pick(&mut self, node: NodeId) -> Wide {
        let Op::Pick(list) = self.op(node) else { unreachable!("a pick") };
        let (ty, total, list) = (self.ty(node), self.step.lanes, self.list(list).to_vec());
        let (period, count) = (list.len() as u32, chunk(total, ty.bits()).count);
        let sources: Vec<_> = self.owned_args(node).iter().map(|&arg| self.wide(arg)).collect();
        let sources: Vec<_> = sources.iter().map(|source| self.regroup(source, count)).collect();
        let origin = |lane: u32| {
            let entry = list[self.position(lane, period) as usize]? as u32;
            let from = lane - lane % period + self.position(entry, period);
            Some((*sources[(entry / period) as usize].get((from / count) as usize)?, from % count))
        };
        let picks: Vec<_> = (0..total.count).map(origin).collect();
        if !total.scalable {
            return picks.chunks(count as usize).map(|picks| self.gather_lanes(ty, picks)).collect();
        }
        if sources.len() > 1 || !self.repeats_in_register(ty, period) {
            return self.unsupported_value(ty);
        }
        let moves =
            (0..count).map(|lane| picks[lane as usize].map(|(_, from)| u64::from(from).wrapping_sub(lane.into())));
        let moves = self.constants(Ty::int(ty.bits()).with_count(count), moves);
        let moves = self.repeat(moves);
        let (numbers, vector_ty) = (self.plan.graph.lane_numbers(self.plan.graph.ty(moves)), self.ty(sources[0][0]));
        let indices = self.add(numbers, moves);
        sources[0].iter().map(|&vector| self.call(Intrinsic::SveTbl, vector_ty, &[vector, indices])).collect()
    }

    /// A fixed vector of these lanes of other vectors, all of one type. Pairs of sources are merged in a tree.
    pub(super) fn gather_lanes(&mut self, elem: Ty, picks: &[Option<(NodeId, u32)>]) -> NodeId {
        let sources: Vec<_> = picks.iter().flatten().map(|&(source, _)| source).unique().collect();
        let (first, second) = match sources[..] {
            [] => return self.poison(elem.with_count(picks.len() as u32)),
            [only] => (only, only),
            [first, second] => (first, second),
            _ => {
                // Each half's lanes are brought together first, so that a transpose shares its first round of zips.
                let (low, _) = sources.split_at(sources.len().div_ceil(2));
                let mut merged = picks.to_vec();
                for in_low in [true, false] {
                    let own: Vec<_> = (0..picks.len())
                        .filter(|&lane| picks[lane].is_some_and(|(source, _)| low.contains(&source) == in_low))
                        .collect();
                    let (half, places) = self.gather_half(
                        elem,
                        &own.iter().filter_map(|&lane| picks[lane]).collect::<Vec<_>>(),
                        picks.len(),
                    );
                    own.iter().zip(places).for_each(|(&lane, place)| merged[lane] = Some((half, place)));
                }
                return self.gather_lanes(elem, &merged);
            }
        };
        let count = self.ty(first).count();
        self.shuffle(
            first,
            second,
            picks.iter().map(|pick| pick.map(|(source, lane)| if source == first { lane } else { lane + count })),
        )
    }

    /// A vector of `count` lanes that holds all of `picks`, and where it holds each.
    fn gather_half(&mut self, elem: Ty, picks: &[(NodeId, u32)], count: usize) -> (NodeId, Vec<u32>) {
        let column = picks
            .iter()
            .map(|&(_, lane)| lane)
            .all_equal_value()
            .ok()
            .filter(|_| self.ty(picks[0].0).count() as usize == count);
        let Some(column) = column.filter(|_| count.is_multiple_of(picks.len())) else {
            let padded: Vec<_> = picks.iter().copied().map(Some).pad_using(count, |_| None).collect();
            return (self.gather_lanes(elem, &padded), (0..picks.len() as u32).collect());
        };
        // One lane of each source: its neighbours come along, as in a transpose.
        let (rows, columns) = (picks.len() as u32, (count / picks.len()) as u32);
        let block: Vec<_> = (0..count as u32)
            .map(|lane| Some((picks[(lane % rows) as usize].0, column - column % columns + lane / rows)))
            .collect();
        (self.gather_lanes(elem, &block), (0..rows).map(|row| column % columns * rows + row).collect())
    }
}
