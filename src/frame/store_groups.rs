//! Plans straight-line code that ends in runs of stores.

use super::straight::{Bundle, Replacement, build, is_self_contained};
use crate::ir::{Item, Mem, NodeId, Op, Region, Schedule, Ty};
use crate::lift::BlockLifter;
use crate::llvm::{Loop, Value};
use crate::pack::{MOST_TRANSPOSITIONS, Site, Store, hazards, pack_transposing};
use crate::refusal::Refusal;
use crate::target::{REGISTER_BITS, Target};
use itertools::Itertools;

pub struct Packed {
    pub replacement: Replacement,
    pub stores: Vec<Value>,
    /// Whether it runs only after an overlap check, in place of all instructions from the first store to the last.
    pub guarded: bool,
    pub lanes: usize,
}

pub struct Packer<'a, 'l> {
    pub lifter: &'a mut BlockLifter<'l>,
    pub target: &'a Target,
    pub around: Option<Loop>,
    pub ignore_cost: bool,
    pub for_size: bool,
    pub slp_follows: bool,
}

impl Packer<'_, '_> {
    /// Packs all of `runs`, which have one length, together.
    pub fn choose(&mut self, runs: &[&[Store]]) -> Result<Packed, Refusal> {
        let stores: Vec<_> = runs.concat().into_iter().sorted_by_key(|store| store.position).collect();
        let replaced = stores.iter().map(|store| store.instruction).collect();
        let site =
            Site::new(self.lifter.values.analyses, self.lifter.positions, stores[stores.len() - 1].position, replaced);
        for store in &stores {
            let (value, address) =
                (self.lifter.lift(store.instruction.operand(0)), self.lifter.lift(store.instruction.operand(1)));
            let node = self.store_node(&[*store], address, value);
            self.lifter.operations.insert(store.instruction, node);
        }
        let in_loop = self.around.is_some();
        let arrangements = arrangements(runs);
        let has_square =
            |bundles: &[Vec<Store>]| matches!(bundles[0].len(), 4 | 8) && bundles.len() >= bundles[0].len();
        let ways = arrangements.iter().cartesian_product(0..=MOST_TRANSPOSITIONS);
        let plans = ways
            .filter(|&(bundles, turns)| turns == 0 || has_square(bundles))
            .filter_map(|(bundles, turns)| self.plan(&site, &stores, bundles, turns));
        let best = plans
            .max_by(|a, b| a.replacement.saving(in_loop).total_cmp(&b.replacement.saving(in_loop)))
            .ok_or(Refusal::NoGroup)?;
        match best.replacement.pays(true) && best.replacement.saving(in_loop) > if best.guarded { 2.0 } else { 0.3 } {
            _ if self.ignore_cost => Ok(best),
            true if self.slp_follows
                && !best.guarded
                && best.stores.iter().map(|store| store.block()).all_equal()
                && self.suits_slp(runs, &best) =>
            {
                Err(Refusal::LeftToSlp)
            }
            true => Ok(best),
            false => Err(Refusal::Unprofitable(best.replacement.gain())),
        }
    }

    /// Whether the plan is whole registers, one operation at a time, as LLVM's SLP vectorizer makes them.
    fn suits_slp(&self, runs: &[&[Store]], packed: &Packed) -> bool {
        let graph = &*self.lifter.values.graph;
        let schedule = Schedule::new(graph, &packed.replacement.plan);
        let special = |&node: &NodeId| {
            matches!(graph.op(node), Op::Shuffle(_) | Op::Call(_) | Op::Trunc | Op::Average { .. })
                && graph.ty(node).is_vector()
        };
        let inserts = schedule.nodes.iter().flatten().filter(|&&node| graph.op(node) == Op::Insert).count();
        // Lanes that are filled one by one end a tree that LLVM may take further.
        2 * inserts >= packed.stores.len()
            || runs[0].len().is_power_of_two() && !schedule.nodes.iter().flatten().any(special)
    }

    fn store_node(&mut self, stores: &[Store], address: NodeId, value: NodeId) -> NodeId {
        let graph = &mut *self.lifter.values.graph;
        let (origins, alignment): (Vec<_>, Vec<_>) =
            stores.iter().map(|store| (store.instruction, store.instruction.alignment())).unzip();
        graph.source = Some(origins[0]);
        let mem = graph.new_mem(Mem {
            alignment: alignment.into_iter().min().unwrap_or(1),
            origins,
            certain: true,
            order: None,
            anchor: None,
        });
        let always = graph.bool(true);
        graph.make(Op::Store(mem), Ty::VOID, &[address, always, value])
    }

    fn plan(&mut self, site: &Site, stores: &[Store], bundles: &[Vec<Store>], turns: u32) -> Option<Packed> {
        let (target, count) = (self.target, bundles[0].len());
        let values =
            |bundle: &Vec<Store>| bundle.iter().map(|store| self.lifter.lift(store.instruction.operand(0))).collect();
        let values: Vec<_> = bundles.iter().map(values).collect();
        let mut region = Region::default();
        for (bundle, value) in bundles.iter().zip(pack_transposing(self.lifter.values.graph, site, &values, turns)?) {
            let graph = &mut *self.lifter.values.graph;
            let addresses: Vec<_> = bundle.iter().map(|store| graph.offset_by(store.base, store.offset)).collect();
            let addresses = graph.make(Op::PerLane, Ty::PTR, &addresses);
            region.body.push(Item::Access(self.store_node(bundle, addresses, value)));
        }
        let graph = &mut *self.lifter.values.graph;
        let bundle = Bundle::new(graph, target, region, count);
        let loads = bundle.region.accesses().into_iter().filter(|&access| matches!(graph.op(access), Op::Load(_)));
        let loads: Vec<_> = loads
            .flat_map(|load| graph.mem(load).origins.clone())
            .unique()
            .map(|load| self.lifter.operations[&load])
            .collect();
        let hazards = hazards(graph, site, stores, &loads).filter(|hazards| hazards.is_empty() || !self.for_size)?;
        let guarded = !hazards.is_empty();
        let span = &site.positions.instructions[stores[0].position..=site.position];
        let plan = build(graph, &hazards, |plan| {
            bundle.widen(plan, target).into_iter().map(|partial| partial.vector).collect()
        });

        // The plan must compute for itself what comes after it. With a check, it also runs in place of the span.
        let first_absent = if guarded { stores[0].position } else { site.position };
        let hidden = graph.hide_at_hand(|value| site.positions.get(value) >= Some(first_absent));
        let self_contained = is_self_contained(graph, &plan);
        let stores: Vec<_> = stores.iter().map(|store| store.instruction).collect();
        let replacement =
            self_contained.then(|| Replacement::price(self.lifter, target, plan, &stores, self.around)).flatten();
        self.lifter.values.graph.restore_at_hand(hidden);
        let replacement = replacement?;
        log::trace!(
            "{count} lanes, {turns} turns: {:?}\n{}",
            replacement.throughput,
            self.lifter.values.graph.describe(bundle.region.work())
        );
        let passed = |load: Value| {
            site.positions
                .effects_between(site.positions.get(stores[0]).expect("of the block"), site.position)
                .contains(&load)
        };
        let is_safe = |&load: &NodeId| {
            let load = self.lifter.values.graph.mem(load).origins[0];
            replacement.dead.contains(&load) || !passed(load) || !guarded
        };
        let whole_span = !guarded || span.iter().all(|instruction| replacement.dead.contains(instruction));
        (whole_span && loads.iter().all(is_safe)).then_some(Packed { replacement, stores, guarded, lanes: count })
    }
}

/// The ways to cut runs of one length into bundles of one length.
fn arrangements(runs: &[&[Store]]) -> Vec<Vec<Vec<Store>>> {
    let length = runs[0].len();
    let register = (REGISTER_BITS / runs[0][0].ty.bits()) as usize;
    let cut = |count: usize| runs.iter().flat_map(|run| run.chunks(count)).map(<[_]>::to_vec).collect_vec();
    let mut all: Vec<_> =
        [length, 8, 4].into_iter().unique().filter(|count| length.is_multiple_of(*count)).map(cut).collect();
    if runs.len() > 1 && length < register && runs.iter().map(|run| run[0].ty).all_equal() {
        all.push(vec![runs.concat()]);
    }
    // All loads come first, so the last vector may step back over elements that are done.
    let each = register.min(1 << length.ilog2());
    if !length.is_multiple_of(each) {
        all.push(runs.iter().map(|run| [&run[..length / each * each], &run[length - each..]].concat()).collect());
    }
    all
}
