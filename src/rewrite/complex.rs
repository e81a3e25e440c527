//! Finds complex arithmetic in a flat region, where each pair of lanes is a real and an imaginary part.
//!
//! Each rule keeps every rounding: `fcmla` is two fused multiply-adds, and one that adds negative zero is a plain
//! product.

use crate::ir::{Flags, Graph, Intrinsic, NodeId, Op, Region};

/// `None` if there is none.
pub fn fuse_complex(graph: &mut Graph, region: &Region) -> Option<Region> {
    let (mut fused, mut found) = (region.clone(), false);
    fused.rewrite(graph, |graph, node| {
        let call = graph
            .ty(node)
            .is_float()
            .then(|| product(graph, node).or_else(|| multiply_add(graph, node)).or_else(|| sum(graph, node)))??;
        found = true;
        Some(call)
    });
    found.then_some(fused)
}

/// The value whose pairs `node` picks like this.
fn picked(graph: &Graph, node: NodeId, pair: [u64; 2]) -> Option<NodeId> {
    let Op::Pick(list) = graph.op(node) else { return (pair == [0, 1]).then_some(node) };
    let follows =
        (0..).zip(graph.list(list)).all(|(lane, &entry)| entry == Some((lane & !1) + pair[lane as usize % 2]));
    follows.then(|| graph.arg(node, 0))
}

/// A value with the sign of its real parts flipped, or else of its imaginary parts: the value, and which it is.
fn flipped(graph: &Graph, node: NodeId) -> Option<(NodeId, bool)> {
    let [number] = graph.matching(node, Op::BitCast)?;
    let [bits, signs] = graph.matching(number, Op::Xor).filter(|&[_, signs]| graph.op(signs) == Op::PerLane)?;
    let [value] = graph.matching(bits, Op::BitCast).filter(|&[value]| graph.ty(value) == graph.ty(node))?;
    let sign = 1 << (graph.bits(node) - 1);
    let is = |pair: [u64; 2]| {
        graph.args(signs).chunks(2).all(|lanes| lanes.iter().map(|&lane| graph.constant(lane)).eq(pair.map(Some)))
    };
    if is([sign, 0]) { Some((value, true)) } else { is([0, sign]).then_some((value, false)) }
}

/// The factors `a` and `b`, if these are `a.im, a.im` and `b.im, b.re` in some order.
fn crossed(graph: &Graph, factors: [NodeId; 2]) -> Option<[NodeId; 2]> {
    [factors, [factors[1], factors[0]]]
        .into_iter()
        .find_map(|[a, b]| Some([picked(graph, a, [1, 1])?, picked(graph, b, [1, 0])?]))
}

/// The same, where one of them has a sign flipped.
fn rotated(graph: &Graph, [x, y]: [NodeId; 2]) -> Option<([NodeId; 2], bool)> {
    [[x, y], [y, x]].into_iter().find_map(|[x, y]| {
        let (x, real) = flipped(graph, x)?;
        Some((crossed(graph, [x, y])?, real))
    })
}

fn straight(graph: &Graph, [x, y]: [NodeId; 2]) -> Option<[NodeId; 2]> {
    [[x, y], [y, x]].into_iter().find_map(|[a, b]| Some([picked(graph, a, [0, 0])?, b]))
}

fn fcmla(graph: &mut Graph, sum: Option<NodeId>, [a, b]: [NodeId; 2], rotation: Option<bool>) -> NodeId {
    let ty = graph.ty(a);
    let sum = sum.unwrap_or_else(|| graph.identity(Op::FAdd, ty, Flags::NONE));
    graph.call(
        rotation.map_or(Intrinsic::NeonCmla0, |real| if real { Intrinsic::NeonCmla90 } else { Intrinsic::NeonCmla270 }),
        ty,
        &[sum, a, b],
    )
}

fn product(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    if let Some((value, real)) = flipped(graph, node) {
        let factors = crossed(graph, graph.matching(value, Op::FMul)?)?;
        return Some(fcmla(graph, None, factors, Some(real)));
    }
    fuse(graph, None, graph.matching(node, Op::FMul)?)
}

fn multiply_add(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let [x, y, sum] = graph.matching(node, Op::FMulAdd).or(graph.matching(node, Op::Fma))?;
    fuse(graph, Some(sum), [x, y])
}

fn fuse(graph: &mut Graph, sum: Option<NodeId>, factors: [NodeId; 2]) -> Option<NodeId> {
    let (factors, rotation) = rotated(graph, factors)
        .map(|(factors, real)| (factors, Some(real)))
        .or(straight(graph, factors).map(|factors| (factors, None)))?;
    Some(fcmla(graph, sum, factors, rotation))
}

fn sum(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let [x, y] = graph.matching(node, Op::FAdd)?;
    let (a, b, real) = [[x, y], [y, x]].into_iter().find_map(|[a, b]| {
        let (swapped, real) = flipped(graph, b)?;
        Some((a, picked(graph, swapped, [1, 0])?, real))
    })?;
    Some(graph.call(if real { Intrinsic::NeonCadd90 } else { Intrinsic::NeonCadd270 }, graph.ty(node), &[a, b]))
}
