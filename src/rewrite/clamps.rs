//! Finds saturation to a narrower type, however its comparisons and selects are spelled.

use crate::ir::{Graph, NodeId, Op, Range};

/// `node` as a minimum, a maximum and a truncation, if it agrees with those in each stretch of its operand's values.
pub fn spelled_clamp(graph: &mut Graph, node: NodeId) -> Option<NodeId> {
    let bits = Some(graph.bits(node)).filter(|bits| (8..=32).contains(bits))?;
    let value = unclamped(graph, node, false).filter(|&value| (bits + 1..=64).contains(&graph.bits(value)))?;
    let all = Range::all(graph.bits(value), true);
    let agrees = |limits: &Range| {
        let Range { low, high } = *limits;
        let stretches = [(all.low, low - 1), (low, low), (low + 1, high - 1), (high, high), (high + 1, all.high)];
        stretches.into_iter().all(|(from, to)| {
            let stretch = Range::new(from, to);
            let (within, got) = evaluate(graph, node, value, stretch);
            let clamped = limits.cut(stretch);
            let wanted = if clamped.span() == 0 { graph.int_like(value, clamped.low as i64) } else { within };
            got == graph.resize(wanted, bits, false)
        })
    };
    let limits = [false, true].map(|signed| Range::all(bits, signed)).into_iter().find(agrees)?;
    let raised = graph.with(Op::SMax, value, limits.low as i64);
    let clamped = graph.with(Op::SMin, raised, limits.high as i64);
    Some(graph.resize(clamped, bits, false))
}

/// What a tree of selects and truncations gives if it gives no limit.
fn unclamped(graph: &Graph, node: NodeId, has_selected: bool) -> Option<NodeId> {
    let is_limit = |arm: NodeId| {
        graph.range_as(arm, true).span() <= 1
            || graph.op(arm) == Op::Select && graph.args(arm)[1..].iter().all(|&limit| graph.constant(limit).is_some())
    };
    match (graph.op(node), graph.args(node)) {
        (Op::Trunc, &[wider]) => unclamped(graph, wider, has_selected),
        (Op::Select, &[_, limit, rest] | &[_, rest, limit]) if is_limit(limit) => unclamped(graph, rest, true),
        _ => has_selected.then_some(node),
    }
}

/// A stand-in for `value` that lies in the stretch, and what `node` folds to with that.
fn evaluate(graph: &mut Graph, node: NodeId, value: NodeId, stretch: Range) -> (NodeId, NodeId) {
    let stand_in = |graph: &mut Graph, range: Range| {
        let any = graph.fresh(Op::Phi, graph.ty(value));
        graph.refine(any, range);
        if range.span() == 0 { graph.int_like(value, range.low as i64) } else { any }
    };
    let mut known = vec![(value, stand_in(graph, stretch))];
    // InstCombine moves some tests to before a shift.
    if let Some((unshifted, count @ ..32)) = graph.with_constant(value, Op::AShr) {
        let wider = Range::new(stretch.low << count, ((stretch.high + 1) << count) - 1);
        known.push((unshifted, stand_in(graph, Range::all(graph.bits(value), true).cut(wider))));
    }
    (known[0].1, graph.substitute(node, &known))
}
