//! Fortran's `maxval`, `minloc` and their like also replace an extreme that is a NaN. Only the start can be one.

use super::candidates::comparison;
use super::selection::Update;
use crate::ir::FloatPredicate::{OGE, OGT, OLE, OLT, UNO};
use crate::ir::{Carried, Graph, Map, NodeId, Op, Region, Ty};

/// Drops such tests. Returns the conditions under which that is wrong.
pub fn assume_numbers(graph: &mut Graph, region: &mut Region) -> Vec<NodeId> {
    let (mut dropped, mut wrong) = (Map::default(), Vec::new());
    for Carried { phi, start, inputs, .. } in region.carried.clone() {
        let is_test = |&node: &NodeId| {
            graph.matching(node, Op::FCmp(UNO)).is_some_and(|[a, b]| a == phi && (b == phi || graph.is_zero(b)))
        };
        let Some(test) = graph.variant_cone(inputs.clone()).into_iter().find(is_test) else { continue };
        let next = graph.assuming(inputs[0], &[test], false);
        let Some(update) = Update::of(graph, phi, next) else { continue };
        // A value that passes an ordered comparison is a number.
        let is_ordered = |&condition: &NodeId| matches!(comparison(graph, condition, phi), Some((Op::FCmp(OGT | OGE | OLT | OLE), value)) if value == update.value);
        if update.conditions.iter().any(is_ordered) {
            dropped.insert(test, graph.bool(false));
            wrong.push(graph.make(Op::FCmp(UNO), Ty::BOOL, &[start, start]));
        }
    }
    region.replace(graph, &dropped);
    wrong
}
