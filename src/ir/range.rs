//! Value ranges of integers.

use super::{Flags, Graph, NodeId, Op};

/// A value of `n` bits equals some number in `low..=high`, modulo two to the `n`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    const ANY: Range = Range { low: 0, high: u64::MAX as i128 };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Range {
        Range { low: low.into(), high: high.into() }
    }

    /// All numbers of a type with at most 64 bits.
    pub fn all(bits: u32, signed: bool) -> Range {
        let low = if signed { -(1 << (bits - 1)) } else { 0 };
        Range { low, high: low + (1 << bits) - 1 }
    }

    pub fn span(self) -> i128 {
        self.high - self.low
    }

    pub fn within(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The numbers that a value of `bits` bits may be when read with this sign.
    pub fn read(self, bits: u32, signed: bool) -> Range {
        let all = Range::all(bits, signed);
        let low = all.low + (self.low - all.low).rem_euclid(1 << bits);
        Some(Range { low, high: low + self.span() }).filter(|range| range.within(all)).unwrap_or(all)
    }

    pub fn plus(self, other: Range) -> Range {
        Range { low: self.low.saturating_add(other.low), high: self.high.saturating_add(other.high) }
    }

    pub fn minus(self, other: Range) -> Range {
        self.plus(Range { low: -other.high, high: -other.low })
    }

    pub fn times(self, other: Range) -> Range {
        let corners = [self.low, self.high].map(|a| [other.low, other.high].map(|b| a.saturating_mul(b)));
        let corners = corners.as_flattened().iter().map(|&corner| Range { low: corner, high: corner });
        corners.reduce(Range::hull).expect("four corners")
    }

    /// What `other` becomes when it is clamped to this range.
    pub fn cut(self, other: Range) -> Range {
        Range { low: other.low.clamp(self.low, self.high), high: other.high.clamp(self.low, self.high) }
    }

    fn hull(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(super) fn of(graph: &Graph, node: NodeId) -> Range {
        let ty = graph.ty(node);
        let plain = |node| graph.bits(node) <= 64 && !graph.ty(node).is_vector();
        if !ty.is_int() || !plain(node) {
            return Range::ANY;
        }
        let derived = graph.args(node).iter().all(|&arg| plain(arg)).then(|| Range::derive(graph, node)).flatten();
        let moderate = |range: &Range| range.within(Range::new(-(1i128 << 100), 1i128 << 100));
        let Some(range) = derived.filter(moderate).filter(|range| range.span() < 1 << ty.bits()) else {
            return Range::all(ty.bits(), false);
        };
        // The representative nearest to zero keeps products small.
        let low = Range::new(range.low, range.low).read(ty.bits(), true).low;
        Range { low, high: low + range.span() }
    }

    fn derive(graph: &Graph, node: NodeId) -> Option<Range> {
        let (op, bits, args) = (graph.op(node), graph.bits(node), graph.args(node));
        let raw = |index: usize| graph.range(args[index]);
        let read = |index: usize, signed| graph.range_as(args[index], signed);
        let unsigned = |index| read(index, false);
        let shift = || Some(unsigned(1)).filter(|count| count.high < bits.into());
        let of_all = |values: &[NodeId]| {
            let hull = |signed| values.iter().map(|&value| graph.range_as(value, signed)).reduce(Range::hull);
            [hull(false), hull(true)].into_iter().flatten().min_by_key(|range| range.span())
        };
        Some(match op {
            Op::Const(value) => Range::new(value, value),
            Op::Add => raw(0).plus(raw(1)),
            Op::Sub => raw(0).minus(raw(1)),
            Op::Mul => raw(0).times(raw(1)),
            Op::Induction => raw(0).plus(raw(1).times(unsigned(2))),
            Op::Shl => raw(0).times(Range::new(1i128 << shift()?.low, 1i128 << shift()?.high)),
            Op::LShr | Op::AShr => {
                let (value, count) = (read(0, op == Op::AShr), shift().unwrap_or(Range::new(0, bits - 1)));
                let by = |count| Range { low: value.low >> count, high: value.high >> count };
                by(count.low).hull(by(count.high))
            }
            Op::And => Range::new(0, unsigned(0).high.min(unsigned(1).high)),
            Op::Or | Op::Xor => {
                let width = |range: Range| 128 - range.high.max(!range.low).leading_zeros();
                let either = |signed| read(0, signed).hull(read(1, signed));
                let signed = width(either(true)) + 1 < width(either(false));
                Range::all((width(either(signed)) + u32::from(signed)).max(1), signed)
            }
            Op::UDiv => Range::new(0, unsigned(0).high / unsigned(1).low.max(1)),
            Op::URem => Range::new(0, unsigned(0).high.min(unsigned(1).high.max(1) - 1)),
            Op::SDiv if read(1, true).low > 0 => {
                let (value, least) = (read(0, true), read(1, true).low);
                Range::new(value.low.min(0) / least, value.high.max(0) / least)
            }
            Op::SRem if read(1, true).low > 0 => {
                let most = read(1, true).high - 1;
                Range::new(read(0, true).low.clamp(-most, 0), read(0, true).high.clamp(0, most))
            }
            Op::SMin | Op::UMin | Op::SMax | Op::UMax => {
                let [a, b] = [0, 1].map(|index| read(index, matches!(op, Op::SMin | Op::SMax)));
                let pick = if matches!(op, Op::SMin | Op::UMin) { i128::min } else { i128::max };
                Range::new(pick(a.low, b.low), pick(a.high, b.high))
            }
            Op::USubSat => Range::new(0, unsigned(0).high),
            Op::Abs => Range::new(0, read(0, true).high.max(-read(0, true).low)),
            Op::Average { signed, .. } => read(0, signed).hull(read(1, signed)),
            Op::DoubledMulHigh { .. } => {
                let product = read(0, true).times(read(1, true));
                Range::new(product.low >> (bits - 1), (product.high >> (bits - 1)) + 1)
            }
            Op::PopCount | Op::LeadingZeros | Op::TrailingZeros => Range::new(0, bits),
            Op::Select => of_all(&args[1..])?,
            Op::PerLane | Op::Pick(_) => of_all(args)?,
            Op::Divisor(_) => unsigned(1).hull(Range::new(1, 1)),
            Op::Trunc | Op::Last(_) => raw(0),
            Op::ZExt if graph.flags(node).has(Flags::NO_WRAP) && graph.bits(args[0]) > 1 => {
                Range::new(read(0, true).low.max(0), read(0, true).high.max(0))
            }
            Op::ZExt => unsigned(0),
            Op::SExt => read(0, true),
            _ => return None,
        })
    }
}

impl Graph {
    /// The numbers that `node`, of at most 64 bits, may be when read with this sign.
    pub fn range_as(&self, node: NodeId, signed: bool) -> Range {
        self.range(node).read(self.bits(node), signed)
    }

    /// Whether truncating `node` to `bits` and extending it with this sign gives it back.
    pub fn fits(&self, node: NodeId, bits: u32, signed: bool) -> bool {
        match self.bits(node) {
            own if own <= bits => true,
            128 => {
                self.matching(node, Op::extension(signed)).is_some_and(|[narrow]| self.fits(narrow, bits, signed))
                    || self
                        .constant(node)
                        .is_some_and(|value| Range::new(value, value).within(Range::all(bits, signed)))
            }
            _ => self.range_as(node, signed).within(Range::all(bits, signed)),
        }
    }

    /// What `node` holds between constant limits, and those limits, read as signed numbers.
    pub fn clamp(&self, node: NodeId) -> Option<(NodeId, Range)> {
        let [inner, limit] = self.matching(node, self.op(node)).filter(|_| self.bits(node) <= 64)?;
        let (limit, all) = (i128::from(self.signed_constant(limit)?), Range::all(self.bits(node), true));
        let (value, limits) = self.clamp(inner).unwrap_or((inner, all));
        let own = match self.op(node) {
            Op::SMax => Range { low: limit, ..all },
            Op::SMin => Range { high: limit, ..all },
            Op::UMin if limit >= 0 && self.range_as(inner, true).low >= 0 => Range { high: limit, ..all },
            _ => return None,
        };
        Some((value, own.cut(limits)))
    }

    /// The narrowest lanes that hold all of `nodes`, and the sign to extend them with. Unsigned is preferred.
    pub fn narrowest(&self, nodes: &[NodeId]) -> (u32, bool) {
        let widths = [8, 16, 32, 64, 128].into_iter().flat_map(|bits| [(bits, false), (bits, true)]);
        let mut fitting = widths.filter(|&(bits, signed)| nodes.iter().all(|&node| self.fits(node, bits, signed)));
        fitting.next().expect("no type is wider")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Ty;

    #[test]
    fn a_difference_of_bytes_fits_signed_halves() {
        let mut graph = Graph::default();
        let [a, b] = [(); 2].map(|()| graph.fresh(Op::Phi, Ty::I8)).map(|byte| graph.resize(byte, 32, false));
        let difference = graph.sub(a, b);
        assert_eq!(graph.range_as(difference, true), Range::new(-255, 255));
        assert_eq!(graph.narrowest(&[difference]), (16, true));
    }

    #[test]
    fn a_range_that_wraps_is_known_with_one_sign_only() {
        assert_eq!(Range::new(100, 200).read(8, false), Range::new(100, 200));
        assert_eq!(Range::new(100, 200).read(8, true), Range::all(8, true));
    }
}
