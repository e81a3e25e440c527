//! Finds the stores of a block that can become vector stores, and what must hold for them to wait for the last one.

use super::bundles::{Site, place_of};
use crate::ir::{Graph, IntPredicate, NodeId, Op, Set, Ty};
use crate::lift::{BlockLifter, Meaning, Positions, meaning};
use crate::llvm::{Opcode, Value};
use indexmap::IndexMap;
use itertools::Itertools;

pub const MOST_STORES: usize = 256;
const MOST_CHECKS: usize = 4;

#[derive(Clone, Copy)]
pub struct Store {
    pub instruction: Value,
    pub position: usize,
    pub base: NodeId,
    pub offset: i64,
    pub ty: Ty,
}

/// The plain stores of a block, in stretches that no call or other unknown effect interrupts.
pub fn stretches(positions: &Positions) -> Vec<Vec<Value>> {
    let effects = positions.effects.iter().map(|&number| positions.instructions[number]).collect_vec();
    let is_access = |instruction: &Value| {
        (instruction.is(Opcode::Load) || instruction.is(Opcode::Store)) && instruction.is_plain_access()
    };
    let is_hint = |instruction: &Value| matches!(meaning(*instruction), Ok(Meaning::Nothing));
    let is_store = |&instruction: &Value| {
        matches!(meaning(instruction), Ok(Meaning::Store))
            && instruction.operand(0).ty().is_some_and(|ty| ty.bits() <= 64)
    };
    let parts = effects.split(|instruction| !is_access(instruction) && !is_hint(instruction));
    parts
        .flat_map(|part| {
            part.iter().copied().filter(is_store).collect_vec().chunks(MOST_STORES).map(<[_]>::to_vec).collect_vec()
        })
        .filter(|stores| stores.len() > 3)
        .collect()
}

/// Runs of stores to neighbouring elements, each by address.
pub fn runs(lifter: &mut BlockLifter, stores: &[Value]) -> Vec<Vec<Store>> {
    let mut arrays: IndexMap<_, Vec<_>> = IndexMap::default();
    for &instruction in stores {
        let ((base, offset), ty) =
            (lifter.place(instruction.operand(1)), instruction.operand(0).ty().expect("checked"));
        let position = lifter.positions.get(instruction).expect("of the block");
        arrays.entry((base, ty)).or_default().push(Store { instruction, position, base, offset, ty });
    }
    let split = |mut stores: Vec<Store>| {
        stores.sort_by_key(|store| store.offset);
        stores
            .chunk_by(|a, b| a.offset.wrapping_add(a.ty.bytes()) == b.offset)
            .filter(|run| run.len() > 1)
            .map(<[_]>::to_vec)
            .collect_vec()
    };
    arrays.into_values().flat_map(split).collect()
}

/// The vector code makes all of `loads` and then all of `stores`, at the last store. Returns the conditions under which
/// that is wrong, or `None` if it cannot be done.
pub fn hazards(graph: &mut Graph, site: &Site, stores: &[Store], loads: &[NodeId]) -> Option<Vec<NodeId>> {
    let moved: Set<_> = loads.iter().map(|&load| graph.mem(load).origins[0]).collect();
    let later_loads = loads.iter().filter_map(|&load| {
        let ((base, offset), instruction) = (place_of(graph, load)?, graph.mem(load).origins[0]);
        Some(Store { instruction, position: site.positions.get(instruction)?, base, offset, ty: graph.ty(load) })
    });
    let accesses: Vec<_> = later_loads.chain(stores.iter().copied()).collect();
    // For each pair of bases, the distances between them at which something goes wrong.
    let mut harmful: IndexMap<(NodeId, NodeId), (i64, i64)> = IndexMap::default();
    let mut related: IndexMap<(NodeId, NodeId), bool> = IndexMap::default();
    for store in stores {
        // A load that also stays where it is, for another user, must not be passed either.
        let stays = |other: &Value| !site.replaced.contains(other) && !moved.contains(other);
        if site
            .positions
            .effects_between(store.position, site.position)
            .filter(stays)
            .any(|other| site.analyses.effect_on(other, store.instruction) != (false, false))
        {
            return None;
        }
        for other in accesses.iter().filter(|other| other.position > store.position) {
            let distance = other.offset.checked_sub(store.offset)?;
            let (low, high) = (distance.checked_sub(store.ty.bytes())?, distance.checked_add(other.ty.bytes())?);
            if store.base == other.base {
                (low >= 0 || high <= 0).then_some(())?;
                continue;
            }
            let key = (store.base, other.base);
            // Once two arrays need a check, all their pairs are covered by it.
            if related.get(&key) == Some(&true)
                || site.analyses.effect_on(other.instruction, store.instruction) != (false, false)
            {
                related.insert(key, true);
                let known = harmful.entry(key).or_insert((low, high));
                *known = (known.0.min(low), known.1.max(high));
            }
        }
    }
    let check = |((store, other), (low, high)): ((NodeId, NodeId), (i64, i64))| {
        let [store, other] = [store, other].map(|base| graph.reinterpret(base, Ty::I64));
        let distance = graph.binary(Op::Sub, store, other);
        let past_low = graph.add_constant(distance, -low - 1);
        graph.compare_with(IntPredicate::ULT, past_low, high - low - 1)
    };
    (harmful.len() <= MOST_CHECKS).then(|| harmful.into_iter().map(check).collect())
}
