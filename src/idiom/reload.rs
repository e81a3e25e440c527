//! `if (a[i] > a[best]) best = i` loads the extreme again in each iteration. If nothing is stored, it can be carried.

use super::selection::Update;
use crate::analysis::Algebra;
use crate::ir::{Carried, Graph, Map, Op, Region};

pub fn carry_reloaded_values(graph: &mut Graph, region: &mut Region) {
    if !region.stores(graph).is_empty() || !region.deferred.is_empty() {
        return;
    }
    let (loads, mut replacements) = (region.accesses(), Map::default());
    for Carried { phi, start, inputs, .. } in region.carried.clone() {
        let Some(update) = inputs.first().and_then(|&next| Update::of(graph, phi, next)) else { continue };
        for &reload in &loads {
            let address = graph.arg(reload, 0);
            let first = graph.substitute(address, &[(phi, start)]);
            if !graph.mem(reload).certain || first == address || !graph.is_invariant(first) {
                continue;
            }
            let moved =
                graph.map(address, &Map::default(), &mut Map::from_iter([(phi, update.value)]), &mut |_, _| None);
            let mut algebra = Algebra::default();
            let wanted = algebra.read(graph, moved);
            let is_twin = |&&load: &&_| {
                graph.ty(load) == graph.ty(reload)
                    && graph.is_true(graph.arg(load, 1))
                    && algebra.read(graph, graph.arg(load, 0)) == wanted
            };
            let Some(&twin) = loads.iter().find(is_twin) else { continue };
            let (ty, mem, condition) =
                (graph.ty(reload), graph.new_mem(graph.mem(reload).clone()), update.condition(graph));
            let (value, start) = (graph.fresh(Op::Phi, ty), graph.make(Op::EntryLoad(mem), ty, &[first]));
            region.carried.push(Carried::serial(value, start, graph.select(condition, twin, value)));
            replacements.insert(reload, value);
        }
    }
    region.replace(graph, &replacements);
}
