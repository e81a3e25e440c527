//! LLVM merges the accesses of two branches into one whose address is a select. Apart, each has a regular address.

use crate::analysis::is_store;
use crate::ir::{Graph, Item, Map, NodeId, Op, Region, Ty};

const MOST_SPLITS: usize = 8;

pub fn split_selected_addresses(graph: &mut Graph, region: &mut Region) {
    for _ in 0..MOST_SPLITS {
        let found = region
            .body
            .iter()
            .enumerate()
            .find_map(|(place, item)| Some((place, item.access()?, choice_in(graph, item.access()?)?)));
        let Some((place, access, condition)) = found else { return };
        let halves = [true, false].map(|holds| {
            let (mut args, known) = (graph.owned_args(access), graph.bool(holds));
            // The loads that the address is made from stay the ones of the body, with their own conditions.
            let mut fixed: Map<_, _> =
                region.accesses().into_iter().map(|load| (load, load)).chain([(condition, known)]).collect();
            args[0] = graph.map(args[0], &Map::default(), &mut fixed, &mut |_, _| None);
            let own = if holds { condition } else { graph.not(condition) };
            args[1] = graph.and(args[1], own);
            let mem = graph.new_mem(crate::ir::Mem { certain: false, ..graph.mem(access).clone() });
            graph.make(if is_store(graph, access) { Op::Store(mem) } else { Op::Load(mem) }, graph.ty(access), &args)
        });
        region.body.splice(place..=place, halves.map(Item::Access));
        if !is_store(graph, access) {
            let joined = graph.select(condition, halves[0], halves[1]);
            region.replace(graph, &Map::from_iter([(access, joined)]));
        }
    }
}

/// The condition of a select between arrays, or between cursors, in the address of `access`.
fn choice_in(graph: &Graph, access: NodeId) -> Option<NodeId> {
    let arithmetic = |node| graph.varies(node) && !graph.ty(node).is_bool() && !matches!(graph.op(node), Op::Load(_));
    let parts = graph.cone([graph.arg(access, 0)], arithmetic);
    let is_cursor = |&arm: &NodeId| {
        graph.matching::<3>(arm, Op::Induction).is_some_and(|[.., counter]| matches!(graph.op(counter), Op::Tally(_)))
    };
    let chooses = |&&node: &&NodeId| {
        graph.op(node) == Op::Select
            && graph.varies(graph.arg(node, 0))
            && (graph.ty(node) == Ty::PTR || graph.args(node).iter().any(is_cursor))
    };
    parts.iter().rev().find(chooses).map(|&select| graph.arg(select, 0))
}
