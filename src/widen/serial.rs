//! Work that stays scalar beside the vectors, and runs for one fixed lane after the other: a recurrence that has no
//! closed form, or the update of a histogram's bin.

use super::registers::chunk;
use super::{Wide, Widener};
use crate::analysis::Address;
use crate::ir::{Flags, Idiom, Map, NodeId, Op, Set, Ty};
use itertools::Itertools;

impl Widener<'_, '_> {
    /// Whether scalar instructions give one lane of a value more cheaply than a move out of its vector.
    fn starts_scalar(&self, node: NodeId) -> bool {
        let args = self.args(node);
        match self.op(node) {
            Op::Induction => self.op(args[2]) == Op::Iteration && !self.varies(args[0]),
            Op::Load(_) => {
                self.is_true(args[1]) && self.sites[&node].live.is_full() && Address::of(self, node) != Address::Listed
            }
            Op::ZExt | Op::SExt => self.starts_scalar(args[0]),
            Op::Add | Op::Sub | Op::Mul | Op::Shl => {
                args.iter().filter(|&&arg| self.varies(arg)).exactly_one().is_ok_and(|&arg| self.starts_scalar(arg))
            }
            _ => false,
        }
    }

    /// One lane of a value.
    pub(super) fn in_lane(&mut self, node: NodeId, lane: u32) -> NodeId {
        let (op, ty, args) = (self.op(node), self.ty(node), self.owned_args(node));
        match op {
            _ if !self.varies(node) => self.scalar(node),
            _ if self.serial.contains(&node) => self.serial_lanes()[lane as usize][&node],
            Op::Induction if self.starts_scalar(node) => {
                let (start, step, first) = (self.scalar(args[0]), self.scalar(args[1]), self.first_iteration());
                let mut lanes = self.index(lane.into());
                if let Some(active) = self.step.active {
                    let length = self.length(active);
                    let last = self.add_constant(length, -1);
                    lanes = self.binary(Op::UMin, last, lanes);
                }
                let lanes = if self.step.backward { self.negate(lanes) } else { lanes };
                let here = self.advance(start, step, first);
                self.advance(here, step, lanes)
            }
            Op::Load(_) if self.starts_scalar(node) => self.load_lane(node, lane),
            _ if matches!(op, Op::Offset(_) | Op::ZExt | Op::SExt) || self.starts_scalar(node) => {
                let args: Vec<_> = args.iter().map(|&arg| self.in_lane(arg, lane)).collect();
                self.make(op, ty, &args)
            }
            _ => {
                let value = self.wide(node);
                self.lane(&value, lane)
            }
        }
    }

    pub(super) fn load_lane(&mut self, load: NodeId, lane: u32) -> NodeId {
        let (address, always) = (self.in_lane(self.arg(load, 0), lane), self.bool(true));
        let (mem, anchor, ty) = (self.mem(load).clone(), self.site(load).anchor, self.ty(load));
        self.load_once(&mem, anchor, ty, address, always)
    }

    /// Adds one lane of each of `nodes` to `known`, which has their leaves.
    pub(super) fn run_scalar(&mut self, nodes: &Set<NodeId>, lane: u32, known: &mut Map<NodeId, NodeId>) {
        let mut nodes: Vec<_> = nodes.iter().copied().filter(|node| !known.contains_key(node)).collect();
        nodes.sort_unstable();
        for node in nodes {
            let (op, ty, flags) = (self.op(node), self.ty(node), self.flags(node).without(Flags::NO_WRAP));
            let args = self.owned_args(node);
            let operand = |arg: &NodeId| known.get(arg).copied().unwrap_or_else(|| self.in_lane(*arg, lane));
            let args: Vec<_> = args.iter().map(operand).collect();
            self.locate(node);
            let value = match op {
                Op::Divisor(_) => {
                    let one = self.int(ty, 1);
                    self.select(args[0], args[1], one)
                }
                Op::Offset(_) | Op::Average { .. } | Op::AbsDiff { .. } | Op::MulHigh { .. } => {
                    self.make(op, ty, &args)
                }
                _ if op.is_llvms() => self.make_flagged(op, ty, flags, &args),
                _ => self.unsupported(ty),
            };
            known.insert(node, value);
        }
    }

    /// The values of the serial nodes in each lane, and then those of the phis after the step.
    fn serial_lanes(&mut self) -> &[Map<NodeId, NodeId>] {
        if self.serial_lanes.is_empty() {
            let (region, nodes) = (self.region, self.serial.clone());
            let serial = region.carried.iter().zip(&self.states).filter(|(carried, _)| carried.idiom == Idiom::Serial);
            let (serial, starts): (Vec<_>, Vec<_>) = serial.map(|(carried, state)| (carried, state[0])).unzip();
            let mut lanes = vec![serial.iter().map(|carried| carried.phi).zip(starts).collect::<Map<_, _>>()];
            for lane in 0..self.step.lanes.count {
                let known = lanes.last_mut().expect("the first");
                self.run_scalar(&nodes, lane, known);
                let mut next = |input| known.get(&input).copied().unwrap_or_else(|| self.in_lane(input, lane));
                let next = serial.iter().map(|carried| (carried.phi, next(carried.inputs[0]))).collect();
                lanes.push(next);
            }
            self.serial_lanes = lanes;
        }
        &self.serial_lanes
    }

    /// Whether scalar instructions can stand for all lanes.
    pub(super) fn has_scalar_lanes(&self) -> bool {
        !self.step.lanes.scalable && self.step.active.is_none() && !self.speculating
    }

    pub(super) fn serial_value(&mut self, node: NodeId) -> Wide {
        let (ty, total) = (self.ty(node), self.step.lanes);
        if !self.has_scalar_lanes() {
            return self.unsupported_value(ty);
        }
        let scalars: Vec<_> = (0..total.count).map(|lane| Some(self.in_lane(node, lane))).collect();
        self.assemble_all(ty, &scalars)
    }

    pub(super) fn next_serial(&mut self, phi: NodeId) -> NodeId {
        let (ty, count) = (self.ty(phi), self.step.lanes.count);
        if self.has_scalar_lanes() { self.in_lane(phi, count) } else { self.unsupported(ty) }
    }

    /// A value of these scalars, one for each fixed lane.
    pub(super) fn assemble_all(&mut self, elem: Ty, scalars: &[Option<NodeId>]) -> Wide {
        let lanes = chunk(self.step.lanes, elem.bits());
        scalars.chunks(lanes.count as usize).map(|part| self.assemble(elem.vector(lanes), part)).collect()
    }
}
