//! `if (key(a[i]) < key(best)) best = a[i]` computes the best key again in each iteration. It can be carried instead.

use super::selection::Update;
use crate::ir::{Carried, Graph, Map, NodeId, Op, Region};

pub fn carry_keys(graph: &mut Graph, region: &mut Region) {
    let update = |carried: &Carried| Some((carried.clone(), Update::of(graph, carried.phi, carried.inputs[0])?));
    let (updates, mut keys): (Vec<_>, _) = (region.carried.iter().filter_map(update).collect(), Map::default());
    for (_, update) in &updates {
        // The phis that change together.
        let family = || updates.iter().filter(|(_, other)| other.conditions == update.conditions);
        for &condition in &update.conditions {
            let (Some(_), &[a, b]) = (graph.op(condition).extreme(), graph.args(condition)) else { continue };
            for (old, new) in [(a, b), (b, a)] {
                let is_pure =
                    |node: NodeId| graph.op(node).is_llvms() || family().any(|(carried, _)| carried.phi == node);
                let parts = graph.variant_cone([old]);
                if keys.contains_key(&old) || parts.len() < 2 || !parts.into_iter().all(is_pure) {
                    continue;
                }
                let mut values = family().map(|(carried, update)| (carried.phi, update.value)).collect();
                if graph.map(old, &Map::default(), &mut values, &mut |_, _| None) != new {
                    continue;
                }
                let starts: Vec<_> = family().map(|(carried, _)| (carried.phi, carried.start)).collect();
                let (start, phi) = (graph.substitute(old, &starts), graph.fresh(Op::Phi, graph.ty(old)));
                let (start, changes) = (graph.freeze(start), update.condition(graph));
                region.carried.push(Carried::serial(phi, start, graph.select(changes, new, phi)));
                keys.insert(old, phi);
            }
        }
    }
    region.replace(graph, &keys);
}
