//! The operations that LLVM 22's back end gets wrong on big-endian targets.

use super::{Graph, NodeId, Op};
use crate::target::REGISTER_BITS;
use itertools::Itertools;

pub fn is_miscompiled(graph: &Graph, node: NodeId) -> bool {
    let ty = graph.ty(node);
    let is_fixed = ty.is_vector() && !ty.is_scalable();
    match graph.op(node) {
        // It swaps the bytes of a half-filled register.
        Op::BitCast => ty.is_scalable() && ty.count() * ty.bits() < REGISTER_BITS,
        // It joins narrow pairs with a `tbl` that picks the wrong bytes.
        Op::Concat => is_fixed && ty.bits() < 32 && joins_pairs(graph, node),
        // It narrows the other factor of a `umull2` to the wrong half.
        Op::Mul if is_fixed => {
            let factors = graph.args(node);
            let has_high_half = factors.iter().any(|&factor| matches!(graph.op(factor), Op::Slice(1..)));
            let may_narrow = |&&factor: &&NodeId| has_high_half || !matches!(graph.op(factor), Op::Consts(_));
            !factors.iter().filter(may_narrow).filter_map(|&factor| is_extended(graph, factor)).all_equal()
        }
        _ => false,
    }
}

fn joins_pairs(graph: &Graph, node: NodeId) -> bool {
    let is_pair = |&part: &NodeId| graph.ty(part).count() == 2 || joins_pairs(graph, part);
    graph.op(node) == Op::Concat && graph.args(node).iter().any(is_pair)
}

/// `None` for a value that needs no narrowing.
fn is_extended(graph: &Graph, factor: NodeId) -> Option<bool> {
    let factor = source(graph, factor);
    match graph.op(factor) {
        Op::Const(_) | Op::Splat => None,
        Op::ZExt | Op::SExt => Some(graph.op(source(graph, graph.arg(factor, 0))) != Op::Trunc),
        _ => Some(false),
    }
}

/// Looks through changes of view.
fn source(graph: &Graph, node: NodeId) -> NodeId {
    if matches!(graph.op(node), Op::Slice(_) | Op::Concat) { source(graph, graph.arg(node, 0)) } else { node }
}
