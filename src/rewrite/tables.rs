//! Turns loads from small constant tables into look-ups in registers.

use crate::analysis::base_and_offset;
use crate::ir::{Graph, NodeId, Op, Region};
use crate::llvm::Function;

/// As much as a chain of `tbl`s can take before a gather is better. Wider entries must fit one `tbl`.
const LARGEST_BYTE_TABLE: i64 = 256;
const LARGEST_TABLE: i64 = 64;

pub fn read_tables(graph: &mut Graph, region: &mut Region, function: Function) {
    region.rewrite(graph, |graph, load| read_table(graph, load, function));
}

/// An index outside the table is undefined, so only the entries inside count.
fn read_table(graph: &mut Graph, load: NodeId, function: Function) -> Option<NodeId> {
    let Op::Load(_) = graph.op(load) else { return None };
    let (ty, address) = (graph.ty(load), graph.arg(load, 0));
    let Op::Offset(scale) = graph.op(address) else { return None };
    let ((root, offset), index) = (base_and_offset(graph, graph.arg(address, 0)), graph.arg(address, 1));
    let (table, scale) = (graph.at_hand(root).filter(|_| graph.varies(index))?, i64::try_from(scale).ok()?);
    let (size, range) = (i64::try_from(function.readable_bytes(table)).ok()?, graph.range_as(index, true));
    let first = (range.low as i64).max(offset.checked_neg()?.checked_add(scale - 1)?.div_euclid(scale));
    let last = (range.high as i64).min((size - ty.bytes()).checked_sub(offset)?.div_euclid(scale));
    let most = if ty.bytes() == 1 { LARGEST_BYTE_TABLE } else { LARGEST_TABLE / ty.bytes() };
    if !(0..most).contains(&last.checked_sub(first)?) || ty.bits() > 64 {
        return None;
    }
    let entries: Vec<_> = (first..=last)
        .map(|entry| function.constant_at(table, ty, offset + entry * scale).map(Some))
        .collect::<Option<_>>()?;
    let index = graph.add_constant(index, -first);
    Some(look_up(graph, ty, index, entries))
}

pub fn look_up(graph: &mut Graph, ty: crate::ir::Ty, index: NodeId, entries: Vec<Option<u64>>) -> NodeId {
    let (index, list) = (graph.resize(index, ty.bits(), false), graph.intern(entries));
    graph.make(Op::Lookup(list), ty, &[index])
}
