//! Replaces a long computation on one byte, such as a `switch` or a character class, with a look-up of its result.

use super::tables::look_up;
use crate::ir::{Graph, IntPredicate, Map, NodeId, Op, Region, Set, Ty};
use itertools::Itertools;

const MOST_OPERATIONS: usize = 96;

pub fn tabulate(graph: &mut Graph, region: &mut Region) {
    let roots = region.work();
    let nodes = graph.variant_cone(roots.iter().copied());
    // The one byte that each node is a function of.
    let mut byte_of: Map<NodeId, NodeId> = Map::default();
    for &node in &nodes {
        let operands = graph.args(node).iter().filter(|&&arg| graph.constant(arg).is_none());
        let shared = operands.map(|arg| byte_of.get(arg).copied()).all_equal_value().ok().flatten();
        let computes = graph.op(node).mem().is_none()
            && !matches!(graph.op(node), Op::Lookup(_) | Op::Term(_) | Op::Pick(_) | Op::Running);
        byte_of.extend(
            shared.filter(|_| computes).or((graph.ty(node) == Ty::I8).then_some(node)).map(|byte| (node, byte)),
        );
    }
    let used_elsewhere = |&user: &NodeId| {
        graph.args(user).iter().copied().filter(|arg| byte_of.get(arg) != byte_of.get(&user)).collect_vec()
    };
    let results: Set<_> = nodes.iter().flat_map(used_elsewhere).chain(roots).collect();
    let mut tables = Map::default();
    for &node in nodes.iter().filter(|node| results.contains(node)) {
        let Some(&byte) = byte_of.get(&node).filter(|_| graph.bits(node) <= 8) else { continue };
        let operations = graph.cone([node], |part| part > byte && graph.varies(part)).len();
        if (4..=MOST_OPERATIONS).contains(&operations) {
            tables.extend(table_for(graph, node, byte, operations).map(|table| (node, table)));
        }
    }
    region.replace(graph, &tables);
}

fn table_for(graph: &mut Graph, node: NodeId, byte: NodeId, operations: usize) -> Option<NodeId> {
    let evaluate = |value| {
        let value = graph.int(Ty::I8, value);
        let result = graph.substitute(node, &[(byte, value)]);
        graph.constant(result)
    };
    let results: Vec<_> = (0..256).map(evaluate).collect::<Option<_>>()?;
    let usual = results.iter().copied().counts().into_iter().max_by_key(|&(result, count)| (count, result))?.0;
    let unusual: Vec<_> = (0..256u64).filter(|&value| results[value as usize] != usual).collect();
    graph.source = graph.source_of(node);
    if graph.ty(node).is_bool() {
        let (member, cost) = membership(graph, byte, &unusual)?;
        return (cost < operations).then(|| if usual == 1 { graph.not(member) } else { member });
    }
    let (first, last) = (*unusual.first()?, *unusual.last()?);
    if last - first >= 64 || operations <= 3 + (last - first) as usize / 16 {
        return None;
    }
    // A look-up past the end gives zero, which this turns into the usual result.
    let index = graph.add_constant(byte, -(first as i64));
    let found =
        look_up(graph, Ty::I8, index, (first..=last).map(|value| Some(results[value as usize] ^ usual)).collect());
    Some(graph.with(Op::Xor, found, usual as i64))
}

/// Whether `byte` is one of `members`, and how many instructions that takes.
fn membership(graph: &mut Graph, byte: NodeId, members: &[u64]) -> Option<(NodeId, usize)> {
    let low = graph.with(Op::And, byte, 15);
    let (test, cost) = if members.iter().map(|member| member % 16).all_unique() {
        // The low four bits tell the only member that the byte can be.
        let entries = (0..16).map(|low| members.iter().copied().find(|member| member % 16 == low).or(Some(low ^ 1)));
        let candidate = look_up(graph, Ty::I8, low, entries.collect());
        (graph.compare(IntPredicate::EQ, candidate, byte), 3)
    } else {
        // Each distinct row of sixteen gets a bit, and each column the bits of the rows that have it.
        let row = |high| {
            members.iter().filter(|&member| member / 16 == high).fold(0u16, |row, member| row | 1 << (member % 16))
        };
        let rows: Vec<_> = (0..16).map(row).collect();
        let distinct = Some(rows.iter().copied().filter(|&row| row != 0).unique().collect_vec())
            .filter(|distinct| distinct.len() <= 8)?;
        let bits = |wanted: &dyn Fn(u16) -> bool| {
            Some(distinct.iter().positions(|&row| wanted(row)).map(|bit| 1 << bit).sum())
        };
        let high = graph.with(Op::LShr, byte, 4);
        let of_row = look_up(graph, Ty::I8, high, rows.iter().map(|&own| bits(&|row| row == own)).collect());
        let of_column =
            look_up(graph, Ty::I8, low, (0..16).map(|column| bits(&|row| row >> column & 1 == 1)).collect());
        let both = graph.and(of_row, of_column);
        (graph.compare_with(IntPredicate::NE, both, 0), 5)
    };
    let set = graph.intern(members.iter().copied().map(Some));
    Some((
        if (1..=16).contains(&members.len()) { graph.make(Op::InSet(set), Ty::BOOL, &[byte, test]) } else { test },
        cost,
    ))
}
