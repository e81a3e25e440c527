//! Loads that take each element more than once, by an index that follows from the counter.

use super::contiguous::Run;
use super::mask::Mask;
use super::registers::{chunk, per_register};
use super::{Site, Wide, Widener};
use crate::ir::{Flags, Intrinsic, Lanes, NodeId, Op, Ty};

impl Widener<'_, '_> {
    /// What `node` is without the casts that keep its value.
    fn uncast(&self, node: NodeId) -> NodeId {
        let kept = || {
            let value = *self.args(node).first()?;
            let most = match self.with_constant(node, Op::And) {
                Some((_, bits)) => bits.trailing_ones(),
                None => matches!(self.op(node), Op::ZExt | Op::SExt | Op::Trunc).then(|| self.bits(node))?,
            };
            self.fits(value, most.min(self.bits(value)).min(self.bits(node)).checked_sub(1)?, false).then_some(value)
        };
        kept().map_or(node, |value| self.uncast(value))
    }

    /// For `array[counter op constant]`, where the counter goes up from zero: the array, the counter and the constant.
    fn counted_index(&mut self, load: NodeId, op: Op, mask: &Mask) -> Option<(NodeId, NodeId, u64)> {
        let [base, index] = self.matching(self.arg(load, 0), Op::Offset(self.ty(load).bytes() as u64))?;
        let (counter, constant) = self.with_constant(self.uncast(index), op)?;
        let counter = self.uncast(counter);
        let counts_up = self.op(counter) == Op::Iteration
            || self.matching(counter, Op::Induction).is_some_and(|[start, step, by]| {
                self.is_zero(start) && self.constant(step) == Some(1) && self.op(by) == Op::Iteration
            });
        let is_plain = counts_up && !self.varies(base) && !self.step.backward && mask.condition.is_none();
        is_plain.then(|| (self.scalar(base), counter, constant))
    }

    /// `array[i / 2]`, as in upsampling. Every step starts at an even iteration, so it reads half a run and zips that.
    pub(super) fn load_doubled(&mut self, site: &Site, load: NodeId, mask: &Mask) -> Option<Wide> {
        let (ty, lanes) = (self.ty(load), self.step.lanes);
        let (base, counter, _) = self.counted_index(load, Op::LShr, mask).filter(|&(.., shift)| shift == 1)?;
        let never_wraps = self.bits(counter) == 64 || self.flags(counter).has(Flags::NO_WRAP);
        let half = lanes.with_count(lanes.count / 2);
        (never_wraps && lanes.count.is_power_of_two() && half.count >= per_register(ty.bits())).then_some(())?;
        let first = self.first_iteration();
        let first = self.with(Op::LShr, first, 1);
        let mask = mask.prefix.map_or_else(Mask::default, |prefix| {
            let length = self.length(prefix);
            let fewer = self.with(Op::LShr, length, 1);
            let pairs = self.sub(length, fewer);
            self.first_lanes(pairs)
        });
        let (mem, address) = (self.mem(load).clone(), self.offset(base, first, ty.bytes()));
        let value = self.load_run(&Run { mem, anchor: site.anchor, address, lanes: half, mask }, ty, ty.bits());
        Some(self.zip(&[value.clone(), value]))
    }

    /// `key[i % 4]`, for a key that fits a register. Its elements are loaded as far as the iterations have come.
    pub(super) fn load_periodic(&mut self, site: &Site, load: NodeId, mask: &Mask) -> Option<Wide> {
        let (ty, lanes) = (self.ty(load), chunk(self.step.lanes, self.bits(load)));
        let (address, _, last) = self.counted_index(load, Op::And, mask)?;
        let register = Lanes::scalable(per_register(ty.bits()));
        let fits = last < register.count.into() && (last + 1).is_power_of_two() && self.target.sve;
        (fits && self.mem(load).certain && (!lanes.scalable || lanes == register)).then_some(())?;
        let period = self.index(last as i64 + 1);
        let count = if mask.is_full() && last < self.step.lanes.count.into() {
            period
        } else {
            let (first, all) = (self.first_iteration(), self.plan.lane_count(self.step.lanes, 1));
            let length = mask.prefix.map_or(all, |prefix| self.length(prefix));
            let reached = self.add(first, length);
            self.binary(Op::UMin, reached, period)
        };
        let (mem, number, mask) = (self.mem(load).clone(), Ty::int(ty.bits()), self.first_lanes(count));
        let key =
            self.load_run(&Run { mem, anchor: site.anchor, address, lanes: register, mask }, number, ty.bits())[0];
        let [zero, one] = [0, 1].map(|value| self.int(number, value));
        let counters = self.count_up(zero, one);
        let pick = |counters: NodeId| {
            let indices = self.with(Op::And, counters, last as i64);
            let indices = self.embed(indices);
            let picked = self.call(Intrinsic::SveTbl, number.vector(register), &[key, indices]);
            let picked = self.low_lanes(picked, lanes);
            self.reinterpret(picked, ty.vector(lanes))
        };
        Some(counters.into_iter().map(pick).collect())
    }
}
