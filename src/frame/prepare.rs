//! Takes a loop through lifting, rewriting and analysis, up to where it can be widened.

use super::ending::{Cause, Ending, find_ending, merge_endings};
use crate::analysis::{
    Algebra, Aliasing, Bounds, Counting, Dependences, iterations_to_crossing, last_iteration, order_accesses,
};
use crate::idiom;
use crate::ir::{Graph, Idiom, IntPredicate, Map, NodeId, Op, Region, Ty};
use crate::lift::{Entry, LiftedLoop, lift_loop};
use crate::llvm::{Analyses, Loop};
use crate::refusal::Refusal;
use crate::rewrite;
use itertools::Itertools;

/// Rounds of hoisting: a pointer in memory may lead to another.
const MOST_ROUNDS: usize = 3;
const MOST_CROSSINGS: usize = 2;
/// How far a scan without a bound goes before it checks its narrow indices again.
const LONGEST_SCAN: u64 = 1 << 28;

pub struct Prepared {
    /// The scalar loop, as it is priced.
    pub lifted: LiftedLoop,
    pub region: Region,
    pub entry: Entry,
    /// Whether it is inside another loop.
    pub nested: bool,
    /// How many iterations get to the end of the body, unless one of the region's exits is taken.
    pub trips: Option<NodeId>,
    /// Whether the loop is over after those. If not, the scalar loop runs the iteration that leaves.
    pub completes: bool,
    pub ending: Option<Ending>,
    /// For a scan, the constant number of iterations after which it gives up, if it has one.
    bound: Option<u64>,
    /// Whether a scalar iteration must come before the vector code.
    pub must_peel: bool,
    /// If one of these holds, the scalar loop must do the work.
    pub hazards: Vec<NodeId>,
    pub dependences: Dependences,
    /// Whether the vector code is only for strides of one.
    pub unit_strides: bool,
    /// Whether LLVM's vectorizer would refuse the loop.
    pub beyond_llvm: bool,
    /// If some of the work stays scalar: the refusal to give unless the rest gains enough.
    pub serial: Option<Refusal>,
    pub bounds: Bounds,
    /// The number of fixed lanes, if the region is right only as one step.
    pub one_step: Option<u32>,
    /// What the remark mentions.
    pub notes: Vec<&'static str>,
}

impl Prepared {
    /// Whether it is a scan, and has no bound that suggests a long one.
    pub fn may_be_short(&self) -> bool {
        !self.region.exits.is_empty() && self.bound.is_none_or(|bound| bound < 256)
    }
}

/// A loop on its way to being [`Prepared`].
struct Preparation<'a> {
    analyses: &'a Analyses,
    graph: &'a mut Graph,
    of: Loop,
    lifted: LiftedLoop,
    region: Region,
    parked: Vec<NodeId>,
    must_peel: bool,
    algebra: Algebra,
    hazards: Vec<NodeId>,
    /// Trip counts beyond which something is not exact.
    limits: Vec<u64>,
    unit_strides: bool,
    /// For each counted exit, the number of iterations before it is taken.
    lasts: Vec<NodeId>,
    causes: Vec<Cause>,
}

pub fn prepare(analyses: &Analyses, graph: &mut Graph, of: Loop, try_unit_strides: bool) -> Result<Prepared, Refusal> {
    let counted = Preparation::new(analyses, graph, of, Entry::Preheader, try_unit_strides)?;
    if counted.region.exits.is_empty() {
        let is_flat = counted.region.inner_loops().is_empty();
        return match counted.finish(Entry::Preheader) {
            Err(Refusal::Dependence) if is_flat => {
                let mut split = Preparation::new(analyses, graph, of, Entry::Header, try_unit_strides)?;
                let finished = split.stop_at_crossings().then(|| split.finish(Entry::Header).ok());
                finished.flatten().ok_or(Refusal::Dependence)
            }
            finished => finished,
        };
    }
    if !counted.region.inner_loops().is_empty() {
        return Err(Refusal::ExitInNest);
    }
    let bound = counted.lasts.iter().filter_map(|&last| counted.graph.constant(last)).min();
    let prepared = Preparation::new(analyses, graph, of, Entry::Header, try_unit_strides)?.finish(Entry::Header)?;
    Ok(Prepared { bound, ..prepared })
}

impl<'a> Preparation<'a> {
    /// Goes as far as telling the counted exits from the others.
    fn new(
        analyses: &'a Analyses,
        graph: &'a mut Graph,
        of: Loop,
        entry: Entry,
        try_unit_strides: bool,
    ) -> Result<Self, Refusal> {
        let lifted = lift_loop(analyses, graph, of, entry)?;
        let mut region = lifted.region.clone();
        let aliasing = Aliasing { analyses, scoped: lifted.scoped, parallel: false };
        let mut hoisting = rewrite::Hoisting {
            aliasing,
            preheader: (entry == Entry::Preheader).then(|| of.entering()),
            may_peel: entry == Entry::Header && !lifted.has_rare_path,
            must_peel: false,
            parked: Vec::new(),
            hazards: Vec::new(),
        };
        let (mut limits, mut reloads) = (Vec::new(), Vec::new());
        rewrite::step_while_staying(graph, &mut region);
        rewrite::derive_phis(graph, &mut region, &lifted.firsts);
        for round in 0..=MOST_ROUNDS {
            limits.extend(rewrite::close_inductions(graph, &mut region));
            if round == MOST_ROUNDS || !hoisting.run(graph, &mut region) {
                break;
            }
            reloads.extend(rewrite::settle_reloads(graph, &mut region, &lifted.firsts));
        }
        // These load before any check has run, so they must see the strides as they are.
        idiom::carry_reloaded_values(graph, &mut region);
        rewrite::forward_stores(graph, &mut region, aliasing);
        let mut hazards = hoisting.hazards;
        hazards.extend(rewrite::assume_equal(graph, &mut region, &reloads));
        idiom::carry_keys(graph, &mut region);
        hazards.extend(idiom::assume_numbers(graph, &mut region));
        let strides = if try_unit_strides { rewrite::assume_unit_strides(graph, &mut region) } else { Vec::new() };
        let (unit_strides, parked, algebra) = (!strides.is_empty(), hoisting.parked, Algebra::assuming());
        hazards.extend(strides);
        let mut preparation = Preparation {
            analyses,
            graph,
            of,
            lifted,
            region,
            parked,
            must_peel: hoisting.must_peel,
            algebra,
            hazards,
            limits,
            unit_strides,
            lasts: Vec::new(),
            causes: Vec::new(),
        };
        preparation.count_exits();
        Ok(preparation)
    }

    fn count_exits(&mut self) {
        let graph = &mut *self.graph;
        let counter = graph.make(Op::Iteration, Ty::I64, &[]);
        let exits = std::mem::take(&mut self.region.exits).into_iter().enumerate();
        let conditions: Vec<_> = exits
            .flat_map(|(edge, exit)| graph.alternatives(exit).into_iter().map(move |condition| (edge, condition)))
            .collect();
        let certain = conditions.len() == 1 && self.analyses.is_finite(self.of);
        for (edge, condition) in conditions {
            let count = Counting { algebra: &mut self.algebra, counter, certain }.count(graph, condition);
            self.causes.push(Cause { condition, edge, counted: count.is_some() });
            match count {
                Some(count) => {
                    self.lasts.push(count.last);
                    self.hazards.push(count.wrong);
                }
                None => self.region.exits.push(condition),
            }
        }
    }

    /// Where a store crosses another access, the vector code stops, the scalar loop takes the crossing, and the vector
    /// code starts again. The overlap checks confirm each part. Returns whether there is such a place.
    fn stop_at_crossings(&mut self) -> bool {
        let (graph, counted) = (&mut *self.graph, self.lasts.len());
        let others = [self.region.accesses(), self.parked.clone()].concat();
        let pairs = itertools::iproduct!(self.region.stores(graph), others);
        let crossings: Vec<_> =
            pairs.filter_map(|(store, other)| iterations_to_crossing(graph, store, other)).collect();
        self.lasts.extend(crossings.into_iter().unique());
        self.region.exits.is_empty() && (1..=MOST_CROSSINGS).contains(&(self.lasts.len() - counted))
    }

    /// The last value of each counter.
    fn bounds(&mut self, trips: Option<NodeId>) -> Bounds {
        let graph = &mut *self.graph;
        let mut bounds = Bounds { last: Map::default(), may_stop_early: !self.region.exits.is_empty() };
        if let Some(trips) = trips.map(|trips| Algebra::default().read(graph, trips)) {
            let tallies =
                self.region.carried.iter().filter(|carried| carried.idiom == Idiom::Tally).map(|carried| carried.phi);
            bounds.last.extend(
                tallies.chain([graph.make(Op::Iteration, Ty::I64, &[])]).map(|counter| (counter, trips.shifted(-1))),
            );
        }
        for inner in self.region.inner_loops() {
            bounds.last.extend(last_iteration(graph, inner).map(|last| (inner.counter, last)));
        }
        bounds
    }

    fn finish(mut self, entry: Entry) -> Result<Prepared, Refusal> {
        let (graph, region, runs_once) = (&mut *self.graph, &mut self.region, entry == Entry::Preheader);
        let has_exits = !region.exits.is_empty();
        let last = self.lasts.iter().copied().reduce(|a, b| graph.binary(Op::UMin, a, b));
        let peeled = runs_once
            && self
                .causes
                .first()
                .is_some_and(|cause| rewrite::drop_tests_for_last_iteration(graph, region, cause.condition));
        let completes = self.lifted.exits_at_latch_only && runs_once && !peeled;
        let ending = has_exits.then(|| find_ending(graph, &self.lifted, region, &self.causes)).flatten();
        let counts_last = completes || ending.is_some_and(|ending| ending.counts_last);
        let mut trips = last.map(|last| graph.add_constant(last, counts_last.into()));
        if !completes && ending.is_none() {
            region.drop_results();
        }
        if !has_exits {
            let trips = trips.ok_or(Refusal::Uncounted)?;
            self.hazards.extend((!completes).then(|| graph.compare_with(IntPredicate::EQ, trips, 0)));
        }
        rewrite::close_results(graph, region, !runs_once);
        ending.zip(trips).into_iter().for_each(|(ending, trips)| merge_endings(graph, region, ending, trips));
        region.rewrite(graph, rewrite::extreme);
        let idiom::Recognised { limit, serial } = idiom::recognise(graph, region, runs_once)?;
        self.limits.extend(limit);
        rewrite::split_selected_addresses(graph, region);
        rewrite::canonicalize_addresses(graph, region, &mut self.algebra);
        let known_trips = trips.and_then(|trips| graph.constant(trips)).filter(|_| !has_exits);
        let aliasing = Aliasing { analyses: self.analyses, scoped: self.lifted.scoped, parallel: false };
        rewrite::join_stores(graph, region, aliasing);
        let one_step = known_trips.and_then(|trips| rewrite::permute_indexed(graph, region, aliasing, trips));
        region.change_work(|region| rewrite::read_tables(graph, region, self.analyses.function));
        if let Some(trips) = trips.filter(|_| !has_exits) {
            rewrite::unguard_readable_loads(graph, region, self.analyses.function, trips);
        }
        let has_histogram = !has_exits && rewrite::join_updates(graph, region);
        region.prune(graph);

        let assumed = self.algebra.assumed.take().unwrap_or_default();
        let is_bounded = trips.is_some();
        // Vector code that the scalar loop comes back to can simply stop at a limit.
        match self
            .limits
            .iter()
            .copied()
            .chain((has_exits && !assumed.is_empty()).then_some(LONGEST_SCAN))
            .min()
            .map(|limit| graph.index(limit as i64))
        {
            Some(limit) if has_exits && (ending.is_none() || trips.is_none()) => {
                trips = Some(trips.map_or(limit, |trips| graph.binary(Op::UMin, trips, limit)))
            }
            Some(limit) => self.hazards.extend(trips.map(|trips| graph.compare(IntPredicate::UGT, trips, limit))),
            None => {}
        }
        let ending = ending.filter(|_| is_bounded || trips.is_none());
        let mut bounds = self.bounds(trips);
        let Preparation {
            analyses, graph, of, lifted, mut region, parked, must_peel, mut hazards, unit_strides, ..
        } = self;
        for assumption in &assumed {
            hazards.extend(bounds.violations(graph, assumption).ok_or(Refusal::WrappingIndex)?);
        }
        if !is_bounded {
            bounds.last.clear();
        }
        region.change_work(|region| rewrite::find_prefixes(graph, region, &bounds));
        let aliasing = Aliasing { analyses, scoped: lifted.scoped, parallel: of.is_parallel() };
        let dependences = order_accesses(graph, &mut region, &parked, aliasing, &bounds)?;
        hazards.retain(|&hazard| !graph.is_zero(hazard));
        if hazards.iter().any(|&hazard| graph.is_true(hazard)) {
            return Err(if assumed.is_empty() { Refusal::Uncounted } else { Refusal::WrappingIndex });
        }

        let found = [
            (has_exits && !lifted.has_rare_path, "early exit"),
            (lifted.has_rare_path, "rare scalar path"),
            (!region.inner_loops().is_empty(), "inner loop"),
            (dependences.overlaps.count() > 0, "overlap check"),
            (unit_strides, "stride check"),
            (!has_exits && !runs_once, "scalar crossing"),
            (has_histogram, "histogram"),
            (one_step.is_some(), "constant indices"),
            (!assumed.is_empty(), "wrap check"),
            (!region.deferred.is_empty(), "value kept in a register"),
        ];
        let notes = found
            .into_iter()
            .filter_map(|(found, note)| found.then_some(note))
            .chain(region.carried.iter().map(|carried| carried.idiom.name()))
            .collect();
        let usual = |idiom| matches!(idiom, Idiom::Reduction(..) | Idiom::OrderedSum | Idiom::Previous | Idiom::Latest);
        let beyond_llvm = has_histogram
            || !has_exits && !runs_once
            || one_step.is_some()
            || region.carried.iter().any(|carried| !usual(carried.idiom))
            || !(region.inner_loops().is_empty() && region.deferred.is_empty() && region.redo.is_empty())
            || graph.variant_cone(region.work()).iter().any(|&node| matches!(graph.op(node), Op::Lookup(_)));
        Ok(Prepared {
            lifted,
            region,
            entry,
            nested: of.parent().is_some(),
            trips,
            completes,
            ending,
            bound: None,
            must_peel,
            hazards,
            dependences,
            unit_strides,
            beyond_llvm,
            serial: serial.or(has_histogram.then_some(Refusal::Histogram)),
            bounds,
            one_step,
            notes,
        })
    }
}
