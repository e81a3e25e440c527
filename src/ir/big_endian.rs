//! The operations that LLVM 22's back end gets wrong on big-endian targets.

use super::{Graph, Intrinsic, NodeId, Op};
use crate::target::REGISTER_BITS;
pub fn is_miscompiled(graph: &Graph, node: NodeId) -> bool {
    let ty = graph.ty(node);
    let is_fixed = ty.is_vector() && !ty.is_scalable();
    match graph.op(node) {
        // It swaps the bytes of a half-filled register.
        Op::BitCast => ty.is_scalable() && ty.count() * ty.bits() < REGISTER_BITS,
        // It joins narrow pairs with a `tbl` that picks the wrong bytes.
        Op::Concat => is_fixed && ty.bits() < 32 && joins_pairs(graph, node),
        // Truncations move through the joins, and so make such pairs.
        Op::Trunc => is_fixed && ty.bits() < 32 && ty.count() > 4 && joins_pairs(graph, node),
        // It drops lanes of less than half a register.
        Op::Call(Intrinsic::ReduceAnd | Intrinsic::ReduceOr | Intrinsic::ReduceXor) => {
            let lanes = graph.ty(graph.arg(node, 0));
            !lanes.is_bool() && !lanes.is_scalable() && lanes.count() * lanes.bits() < REGISTER_BITS / 2
        }
        _ => false,
    }
}

fn joins_pairs(graph: &Graph, node: NodeId) -> bool {
    let is_pair = |&part: &NodeId| graph.ty(part).count() == 2 || joins_pairs(graph, part);
    match graph.op(node) {
        Op::Concat => graph.args(node).iter().any(is_pair),
        Op::Trunc => joins_pairs(graph, graph.arg(node, 0)),
        _ => false,
    }
}
