//! Plans a straight-line reduction: the longest group first, each in the arrangement that saves the most.

use super::straight::{Bundle, Replacement, build};
use crate::ir::{Carried, Flags, Graph, Idiom, NodeId, Op, Range, Region, Ty};
use crate::lift::BlockLifter;
use crate::llvm::Loop;
use crate::pack::{
    Classes, FEWEST_TERMS, MOST_TRANSPOSITIONS, Site, Tree, all_sources, pack_transposing, place_of, rows, source_node,
    source_of,
};
use crate::refusal::Refusal;
use crate::target::{REGISTER_BITS, Target};
use crate::widen::total;
use itertools::Itertools;

const MOST_GROUPS: usize = 6;
const MOST_LANES: usize = 256;

/// Bundles of terms, where `None` is a lane that is masked out, and the terms that stay scalar.
#[derive(Clone, Default)]
struct Arrangement {
    bundles: Vec<Vec<Option<NodeId>>>,
    scalar: Vec<NodeId>,
    /// Whether a sum is kept in the narrowest type that holds it.
    narrow: bool,
    /// How often the terms may be transposed on their way from the loads.
    turns: u32,
}

/// Splits a row of terms into those for lanes and those that stay scalar.
type Split<'a> = dyn Fn(&[NodeId]) -> (Vec<NodeId>, Vec<NodeId>) + 'a;

pub struct Reducer<'a, 'l> {
    pub lifter: &'a mut BlockLifter<'l>,
    pub target: &'a Target,
    pub site: &'a Site<'a>,
    pub tree: &'a Tree,
    pub around: Option<Loop>,
    pub ignore_cost: bool,
    /// Whether LLVM's SLP vectorizer comes after us.
    pub slp_follows: bool,
}

impl Reducer<'_, '_> {
    pub fn choose(&mut self, classes: &Classes) -> Result<Replacement, Refusal> {
        self.lifter.lift(self.tree.root);
        let in_loop = self.around.is_some();
        let mut chosen: Vec<_> =
            classes.groups.iter().map(|group| Arrangement { scalar: group.clone(), ..Default::default() }).collect();
        let (mut best, mut slp_saving, mut slp_latency) = (None::<Replacement>, f32::MIN, 0f32);
        let worth_trying = |group: &&Vec<NodeId>| {
            group.len() >= FEWEST_TERMS || group.len() > 1 && self.tree.root.ty().is_some_and(Ty::is_float)
        };
        for (index, group) in classes.groups.iter().take_while(worth_trying).take(MOST_GROUPS).enumerate().collect_vec()
        {
            let mut winner = None;
            for (like_slp, arrangement) in self.arrangements(group) {
                let like_slp =
                    like_slp && arrangement.bundles.iter().all(|bundle| bundle.len() >= FEWEST_TERMS.min(group.len()));
                let before = std::mem::replace(&mut chosen[index], arrangement);
                let Some(replacement) = self.plan(&chosen, &classes.extras) else {
                    chosen[index] = before;
                    continue;
                };
                let saving = replacement.saving(in_loop);

                if like_slp && index == 0 && self.slp_follows && self.tree.op != Op::Mul && replacement.gain() > 1.2 {
                    (slp_saving, slp_latency) = (saving, replacement.latency[1]);
                }
                let forced = self.ignore_cost && winner.is_none();
                if forced || best.as_ref().is_none_or(|best| saving > best.saving(in_loop)) {
                    (best, winner) = (Some(replacement), Some(()));
                } else {
                    chosen[index] = before;
                }
            }
        }
        for arrangement in self.squares(classes) {
            let square = self.plan(&[arrangement], &classes.extras);
            best = best.into_iter().chain(square).max_by(|a, b| a.saving(in_loop).total_cmp(&b.saving(in_loop)));
        }
        let mut best = best.ok_or(Refusal::NoGroup)?;
        let as_slp = best.saving(in_loop) <= slp_saving;
        // LLVM would go through vector registers too, whatever that does to the latency.
        best.latency[0] = best.latency[0].max(slp_latency);
        match best.pays(in_loop) {
            _ if self.ignore_cost => Ok(best),
            true if as_slp && classes.groups[0].len() == self.tree.terms() && self.is_plain(&classes.groups[0]) => {
                Err(Refusal::LeftToSlp)
            }
            true => Ok(best),
            false => Err(Refusal::Unprofitable(best.gain().min(best.latency[0] / best.latency[1]))),
        }
    }

    /// For terms that a transform makes of a square block, and that therefore differ in shape: its rows, in the order of
    /// the weights that the terms load.
    fn squares(&self, classes: &Classes) -> Vec<Arrangement> {
        let (graph, terms) = (&*self.lifter.values.graph, classes.groups.concat());
        let side = [4, 8].into_iter().find(|side| side * side == terms.len() && classes.groups.len() > 1);
        let uncast = |node: NodeId| if graph.op(node).is_cast() { graph.arg(node, 0) } else { node };
        let weight = |&term: &NodeId| graph.args(term).iter().find_map(|&factor| place_of(graph, uncast(factor)));
        let terms = terms.iter().copied().sorted_by_key(weight).map(Some).collect_vec();
        let square = |(side, turns)| Arrangement {
            bundles: terms.chunks(side).map(<[_]>::to_vec).collect(),
            turns,
            ..Default::default()
        };
        itertools::iproduct!(side, 1..MOST_TRANSPOSITIONS).map(square).collect()
    }

    /// Whether the terms have no narrower form, which LLVM would not use.
    fn is_plain(&self, group: &[NodeId]) -> bool {
        let graph = &*self.lifter.values.graph;
        source_node(graph, group[0]).is_some_and(|source| graph.ty(source) == graph.ty(group[0]))
    }

    /// The ways to put a group into lanes, and whether each is what LLVM's SLP vectorizer would do.
    fn arrangements(&mut self, group: &[NodeId]) -> Vec<(bool, Arrangement)> {
        let graph = &mut *self.lifter.values.graph;
        let size = source_node(graph, group[0]).map_or(graph.ty(group[0]), |source| graph.ty(source)).bytes().max(1);
        let register = REGISTER_BITS as usize / 8 / size as usize;
        let sources: Vec<_> = group.iter().map(|&term| (term, source_of(graph, term))).collect();
        let rows = rows(graph, group);
        let lanes = |terms: &[NodeId]| terms.iter().copied().map(Some).collect_vec();
        let of_rows = |split: &Split| {
            let (bundles, scalar): (Vec<_>, Vec<_>) =
                rows.iter().map(|row| if row.len() < 3 { (vec![], row.clone()) } else { split(row) }).unzip();
            Arrangement {
                bundles: bundles.iter().flat_map(|row| row.chunks(MOST_LANES)).map(lanes).collect(),
                scalar: scalar.concat(),
                ..Default::default()
            }
        };
        let cut = |row: &[NodeId], whole: usize| (row[..whole].to_vec(), row[whole..].to_vec());
        let mut all = vec![
            (
                true,
                of_rows(&|row| {
                    cut(
                        row,
                        if row.len() >= register { row.len() / register * register } else { 1 << row.len().ilog2() },
                    )
                }),
            ),
            (false, Arrangement { bundles: group.chunks(MOST_LANES).map(lanes).collect(), ..Default::default() }),
            (false, of_rows(&|row| cut(row, row.len()))),
        ];
        if self.tree.op.is_idempotent() {
            // A term may count twice, so the last vector steps back over finished ones.
            let each = |row: &[NodeId]| register.min(1 << row.len().ilog2());
            all.push((
                false,
                of_rows(&|row| {
                    ([&row[..(row.len() - 1) / each(row) * each(row)], &row[row.len() - each(row)..]].concat(), vec![])
                }),
            ));
        }
        all.extend(
            masked_gaps(graph, &sources, size)
                .map(|bundle| (false, Arrangement { bundles: vec![bundle], ..Default::default() })),
        );
        let mut all: Vec<_> = all
            .into_iter()
            .filter(|(_, way)| !way.bundles.is_empty())
            .unique_by(|(_, way)| way.bundles.clone())
            .collect();
        if self.tree.op == Op::Add || self.tree.op == Op::Or {
            all.extend(all.clone().into_iter().map(|(_, way)| (false, Arrangement { narrow: true, ..way })));
        }
        all
    }

    fn plan(&mut self, arrangements: &[Arrangement], extras: &[NodeId]) -> Option<Replacement> {
        let (tree, target, graph) = (self.tree, self.target, &mut *self.lifter.values.graph);
        let ty = tree.root.ty()?;
        let flags = if ty.is_float() { tree.flags } else { Flags::NONE };
        let mut bundles = Vec::new();
        let terms: Vec<_> = arrangements.iter().flat_map(|way| way.bundles.concat()).flatten().collect();
        let narrow = arrangements.iter().any(|way| way.narrow);
        let (op, bits, signed) = if narrow { narrow_sum(graph, tree.op, &terms)? } else { (tree.op, ty.bits(), false) };
        let sum_ty = if narrow { Ty::int(bits) } else { ty };
        let by_count = arrangements
            .iter()
            .flat_map(|way| &way.bundles)
            .sorted_by_key(|lanes| lanes.len())
            .chunk_by(|lanes| lanes.len());
        for (count, alike) in &by_count {
            let alike = alike.collect_vec();
            let filled = |lanes: &&Vec<Option<NodeId>>| {
                lanes.iter().enumerate().map(|(lane, &term)| term.or_else(|| stand_in(graph, lanes, lane))).collect()
            };
            let values: Vec<Vec<_>> = alike.iter().map(filled).collect::<Option<_>>()?;

            let values = pack_transposing(graph, self.site, &values, arrangements[0].turns)?;
            let term = |(lanes, mut value): (&Vec<Option<NodeId>>, NodeId)| {
                let on: Vec<_> = lanes.iter().map(|term| graph.bool(term.is_some())).collect();
                let on = graph.make(Op::PerLane, Ty::BOOL, &on);
                // In a chain of `&&` or `||`, a later term may be poison where an earlier one decides.
                value = if ty.is_bool() {
                    graph.freeze(value)
                } else if narrow {
                    graph.resize(value, bits, false)
                } else {
                    value
                };
                graph.make(Op::Term([false; 2]), sum_ty, &[on, value])
            };
            let inputs = alike.into_iter().zip(values).map(term).collect();
            let carried = Carried {
                phi: graph.fresh(Op::Phi, sum_ty),
                start: graph.identity(op, sum_ty, flags),
                idiom: Idiom::Reduction(op, flags),
                inputs,
            };
            let region = Region { carried: vec![carried], ..Region::default() };
            log::trace!("{count} lanes:\n{}", graph.describe(region.work()));
            bundles.push(Bundle::new(graph, target, region, count));
        }
        let plan = build(graph, &[], |plan| {
            let partials: Vec<_> = bundles.iter().flat_map(|bundle| bundle.widen(plan, target)).collect();
            plan.graph.source = Some(tree.root);
            let mut reduced = total(plan, target, op, flags, sum_ty, &partials);
            if narrow {
                reduced = plan.resize(reduced, ty.bits(), signed);
            }
            let rest = arrangements.iter().flat_map(|way| &way.scalar).chain(extras);
            let rest: Vec<_> = rest.map(|&term| if ty.is_bool() { plan.freeze(term) } else { term }).collect();
            let rest = (!rest.is_empty()).then(|| plan.fold_tree(tree.op, flags, &rest));
            vec![rest.map_or(reduced, |rest| plan.make_flagged(tree.op, ty, flags, &[reduced, rest]))]
        });
        Replacement::price(self.lifter, target, plan, &[tree.root], self.around)
    }
}

/// The width and sign of a narrower type that holds the sum of all terms. Bits that never meet may be added, too.
fn narrow_sum(graph: &Graph, op: Op, terms: &[NodeId]) -> Option<(Op, u32, bool)> {
    let own = Some(graph.bits(terms[0])).filter(|&bits| bits > 8)?;
    if op == Op::Or {
        let bit = |&term: &NodeId| match *graph.args(term) {
            [_, on, off] if graph.op(term) == Op::Select && graph.is_zero(off) => graph.constant(on),
            [flag, count] if graph.op(term) == Op::Shl && graph.range_as(flag, false).high <= 1 => {
                1u64.checked_shl(graph.constant(count)?.try_into().ok()?)
            }
            _ => (graph.range_as(term, false).high <= 1).then_some(1),
        };
        terms.iter().try_fold(0, |seen, term| bit(term).filter(|bit| seen & bit == 0).map(|bit| seen | bit))?;
    }
    let sum = terms.iter().fold(Range::new(0, 0), |sum, &term| sum.plus(graph.range_as(term, true)));
    let fitting = itertools::iproduct!([16, 32], [false, true])
        .find(|&(bits, signed)| bits <= own && sum.within(Range::all(bits, signed)));
    fitting.filter(|&(bits, _)| bits < own || op == Op::Or).map(|(bits, signed)| (Op::Add, bits, signed))
}

/// One lane for each element from the first term's to the last's, if most of them have a term.
fn masked_gaps(graph: &Graph, sources: &[(NodeId, Option<(NodeId, i64)>)], size: i64) -> Option<Vec<Option<NodeId>>> {
    let ((base, first), (_, last)) = (sources[0].1?, sources.last()?.1?);
    let count = usize::try_from(last.checked_sub(first)? / size).ok()? + 1;
    if count <= sources.len() || count > (2 * sources.len()).min(MOST_LANES) {
        return None;
    }
    let mut lanes = vec![None; count];
    for &(term, source) in sources {
        let (_, offset) = source.filter(|&(other, offset)| {
            other == base && (first..=last).contains(&offset) && (offset - first) % size == 0
        })?;
        let only_load = all_sources(graph, term).len() == 1;
        (only_load
            && place_of(graph, source_node(graph, term)?).is_some()
            && lanes[((offset - first) / size) as usize].replace(term).is_none())
        .then_some(())?;
    }
    Some(lanes)
}

/// A term like the first, for the element in a gap. It lies between two that are read, and is masked out.
fn stand_in(graph: &mut Graph, lanes: &[Option<NodeId>], lane: usize) -> Option<NodeId> {
    let load = source_node(graph, lanes[0]?)?;
    let address = graph.offset_by(graph.arg(load, 0), lane as i64 * graph.ty(load).bytes());
    let other = graph.remake(load, &[address]);
    Some(graph.substitute(lanes[0]?, &[(load, other)]))
}
