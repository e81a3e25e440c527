//! Finds arithmetic that was done in a wider type only to avoid overflow, and that one narrow instruction does.

use super::clamps::spelled_clamp;
use crate::ir::{Graph, IntPredicate, NodeId, Op, PredicateExt, Range, Region, Ty};
use crate::target::Target;

pub fn fuse_patterns(graph: &mut Graph, region: &mut Region, target: &Target) {
    region.rewrite(graph, |graph, node| {
        (graph.varies(node) && graph.ty(node).is_int()).then(|| spelled_clamp(graph, node))?
    });
    region.rewrite(graph, |graph, node| {
        if !graph.varies(node) || !graph.ty(node).is_int() {
            return None;
        }
        if let Some(scaled) =
            (target.sve2 || target.core.vscale == 1).then(|| fixed_point_product(graph, node)).flatten()
        {
            return Some(scaled);
        }
        [average, high_product, distance, square_of_distance, saturation, clamped_conversion, extreme]
            .into_iter()
            .find_map(|pattern| pattern(graph, node))
    });
}

/// The width and sign of narrower lanes that hold both operands of `node`.
fn narrower(graph: &Graph, node: NodeId, operands: [NodeId; 2]) -> Option<(u32, bool)> {
    Some(graph.narrowest(&operands)).filter(|&(bits, _)| bits < graph.bits(node))
}

fn in_narrow_lanes(
    graph: &mut Graph,
    node: NodeId,
    op: Op,
    operands: [NodeId; 2],
    bits: u32,
    signed_result: bool,
) -> NodeId {
    let [a, b] = operands.map(|operand| graph.resize(operand, bits, false));
    let result = graph.binary(op, a, b);
    graph.resize(result, graph.bits(node), signed_result)
}

/// A right shift by a constant: what is shifted, and how far.
fn shifted(graph: &Graph, node: NodeId) -> Option<(NodeId, u64)> {
    graph.with_constant(node, Op::LShr).or(graph.with_constant(node, Op::AShr))
}

/// The result of a logical shift of what may be negative: the bits that came in are zeros.
fn as_shifted(graph: &mut Graph, node: NodeId, arithmetic: NodeId, signed: bool, count: u64) -> Option<NodeId> {
    match graph.op(node) {
        Op::LShr if signed => (graph.bits(node) <= 64)
            .then(|| graph.with(Op::And, arithmetic, (u64::MAX >> (64 - u64::from(graph.bits(node)) + count)) as i64)),
        _ => Some(arithmetic),
    }
}

fn average(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let (sum, count) = shifted(graph, node).filter(|&(_, count)| count < graph.bits(node).into())?;
    let (ones, terms): (Vec<_>, Vec<_>) =
        graph.flatten(sum, Op::Add).into_iter().partition(|&term| graph.constant(term) == Some(1));
    let operands = terms.try_into().ok().filter(|_| ones.len() <= 1)?;
    // A longer shift gains only where the sum itself needs wider lanes.
    let (bits, signed) =
        narrower(graph, node, operands).filter(|&(bits, _)| count == 1 || graph.narrowest(&[sum]).0 > bits)?;
    let result = in_narrow_lanes(graph, node, Op::Average { signed, round: !ones.is_empty() }, operands, bits, signed);
    let result = graph.with(Op::AShr, result, count as i64 - 1);
    as_shifted(graph, node, result, signed, count)
}

fn high_product(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let (product, count) = shifted(graph, node)?;
    let operands = graph.matching(product, Op::Mul)?;
    let (bits, signed) = narrower(graph, node, operands)
        .filter(|&(bits, _)| bits >= 16 && (bits..2 * bits).contains(&(count as u32)))?;
    if graph.bits(node) == 2 * bits {
        // Then the shift's own kind says what comes in from above.
        let high = in_narrow_lanes(graph, node, Op::MulHigh { signed }, operands, bits, graph.op(node) == Op::AShr);
        return Some(graph.with(graph.op(node), high, count as i64 - i64::from(bits)));
    }
    let high = in_narrow_lanes(graph, node, Op::MulHigh { signed }, operands, bits, signed);
    let result = graph.with(Op::AShr, high, count as i64 - i64::from(bits));
    as_shifted(graph, node, result, signed, count)
}

/// `a * b >> count`, rounded or not, where the product needs wider lanes than its factors and its result.
fn fixed_point_product(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let (sum, count) = shifted(graph, node).filter(|&(_, count)| (1..32).contains(&count))?;
    let rounded = graph.with_constant(sum, Op::Add).filter(|&(_, half)| half == 1 << (count - 1));
    let product = rounded.map_or(sum, |(product, _)| product);
    let factors: [NodeId; 2] = graph.matching(product, Op::Mul).filter(|_| graph.bits(node) <= 64)?;
    let bits = [16, 32].into_iter().find(|&bits| factors.iter().all(|&factor| graph.fits(factor, bits, true)))?;
    // The factors move up until the count is one less than the lanes' width.
    let room = factors
        .map(|factor| (0..bits - 1).take_while(|&shift| graph.fits(factor, bits - shift, true)).count() as u64 - 1);
    let needed = u64::from(bits - 1).checked_sub(count).filter(|&needed| needed <= room[0] + room[1])?;
    if graph.narrowest(&[sum]).0 <= bits || graph.bits(node) <= bits {
        return None;
    }
    let second = needed.min(room[1]);
    let moved =
        [graph.with(Op::Shl, factors[0], (needed - second) as i64), graph.with(Op::Shl, factors[1], second as i64)];
    if moved.iter().all(|&factor| graph.range_as(factor, true).low <= Range::all(bits, true).low) {
        return None;
    }
    let result = in_narrow_lanes(graph, node, Op::DoubledMulHigh { round: rounded.is_some() }, moved, bits, true);
    as_shifted(graph, node, result, true, count)
}

fn narrow_distance(graph: &mut Graph, difference: NodeId) -> Option<NodeId> {
    let operands = graph.matching(difference, Op::Sub)?;
    let (bits, signed) = narrower(graph, difference, operands)?;
    Some(in_narrow_lanes(graph, difference, Op::AbsDiff { signed }, operands, bits, false))
}

fn distance(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let [difference] = graph.matching(node, Op::Abs)?;
    narrow_distance(graph, difference)
}

fn square_of_distance(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let [difference, _] = graph.matching(node, Op::Mul).filter(|[a, b]| a == b)?;
    let distance = narrow_distance(graph, difference)?;
    Some(graph.mul(distance, distance))
}

/// A sum or difference, clamped to the type of its operands.
fn saturation(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let (value, limits) = graph.clamp(node)?;
    let operands = graph.matching(value, Op::Add).or(graph.matching(value, Op::Sub))?;
    let (bits, signed) = narrower(graph, node, operands)?;
    let unclamped = graph.range_as(value, true);
    let same = limits.cut(unclamped) == Range::all(bits, signed).cut(unclamped);
    let op = [[Op::UAddSat, Op::SAddSat], [Op::USubSat, Op::SSubSat]][usize::from(graph.op(value) == Op::Sub)]
        [usize::from(signed)];
    same.then(|| in_narrow_lanes(graph, node, op, operands, bits, signed))
}

/// A float that is converted to 64 bits, and then clamped to what 32 hold.
fn clamped_conversion(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let (value, limits) = graph.clamp(node).filter(|(_, limits)| limits.within(Range::all(32, true)))?;
    let [number] = graph.matching(value, Op::FpToSiSat).filter(|&[number]| graph.bits(number) < graph.bits(node))?;
    let word = graph.make(Op::FpToSiSat, Ty::I32, &[number]);
    let word = graph.with(Op::SMax, word, limits.low as i64);
    let word = graph.with(Op::SMin, word, limits.high as i64);
    Some(graph.resize(word, graph.bits(node), true))
}

/// A minimum or maximum that was written with a branch.
pub fn extreme(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let [condition, yes, no] = graph.matching(node, Op::Select).filter(|_| graph.ty(node).is_int())?;
    let predicate = match graph.op(condition) {
        Op::ICmp(predicate) if graph.args(condition) == [yes, no] => predicate,
        Op::ICmp(predicate) if graph.args(condition) == [no, yes] => predicate.swapped(),
        _ => return None,
    };
    let op = match predicate {
        IntPredicate::EQ => return Some(no),
        IntPredicate::NE => return Some(yes),
        _ => Op::ICmp(predicate).extreme()?.0,
    };
    Some(graph.binary(op, yes, no))
}
