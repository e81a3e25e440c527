//! Takes a loop through lifting, rewriting and analysis, up to where it can be widened.

use crate::analysis::{Algebra, Aliasing, Bounds, Counting, Dependences, order_accesses};
use crate::idiom;
use crate::ir::{Graph, Idiom, IntPredicate, NodeId, Op, Range, Region, Ty};
use crate::lift::{Entry, LiftedLoop, lift_loop};
use crate::llvm::{Analyses, Loop};
use crate::refusal::Refusal;
use crate::rewrite;

/// Rounds of hoisting: a pointer in memory may lead to another.
const MOST_ROUNDS: usize = 3;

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
    /// If one of these holds, the scalar loop must do the work.
    pub hazards: Vec<NodeId>,
    pub dependences: Dependences,
    /// Whether the vector code is only for strides of one.
    pub unit_strides: bool,
    /// Whether LLVM's vectorizer would refuse the loop.
    pub beyond_llvm: bool,
    /// What the remark mentions.
    pub notes: Vec<&'static str>,
}

pub fn prepare(analyses: &Analyses, graph: &mut Graph, of: Loop, try_unit_strides: bool) -> Result<Prepared, Refusal> {
    let entry = Entry::Preheader;
    let lifted = lift_loop(analyses, graph, of, entry)?;
    let (mut region, mut notes) = (lifted.region.clone(), Vec::new());
    let aliasing = Aliasing { analyses, scoped: lifted.scoped, parallel: of.is_parallel() };
    let may_run_none = entry == Entry::Backedge;
    let mut hoisting = rewrite::Hoisting {
        aliasing,
        may_run_none,
        after_iteration: may_run_none && !lifted.has_rare_path,
        parked: Vec::new(),
    };
    let mut exact_for = Vec::from_iter(rewrite::close_inductions(graph, &mut region));
    for _ in 0..MOST_ROUNDS {
        if !hoisting.run(graph, &mut region) {
            break;
        }
        exact_for.extend(rewrite::close_inductions(graph, &mut region));
    }
    let mut hazards = if try_unit_strides { rewrite::assume_unit_strides(graph, &mut region) } else { Vec::new() };
    let unit_strides = !hazards.is_empty();

    let mut algebra = Algebra::assuming();
    let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
    let conditions: Vec<_> =
        std::mem::take(&mut region.exits).into_iter().flat_map(|exit| graph.flatten(exit, Op::Or)).collect();
    let certain = conditions.len() == 1 && analyses.is_finite(of);
    let mut lasts = Vec::new();
    for condition in conditions {
        match (Counting { algebra: &mut algebra, counter: iteration, certain }).count(graph, condition) {
            Some(count) => {
                lasts.push(count.last);
                hazards.push(count.wrong);
            }
            None => region.exits.push(condition),
        }
    }
    if !region.exits.is_empty() {
        return Err(Refusal::Uncounted);
    }
    let completes = lifted.exits_at_latch_only && region.exits.is_empty();
    let last = lasts.into_iter().reduce(|a, b| graph.binary(Op::UMin, a, b)).ok_or(Refusal::Uncounted)?;
    let trips = graph.add_constant(last, completes.into());
    if !completes {
        region.results.clear();
        hazards.push(graph.compare_with(IntPredicate::EQ, trips, 0));
    }
    hazards.extend(exact_for.into_iter().map(|most| graph.compare_with(IntPredicate::UGT, trips, most as i64)));
    let final_iteration = graph.add_constant(trips, -1);
    let mut bounds = Bounds::default();
    bounds.last.insert(iteration, Algebra::default().read(graph, final_iteration));

    rewrite::close_results(graph, &mut region);
    region.rewrite(graph, rewrite::extreme);
    idiom::recognise(graph, &mut region)?;
    rewrite::canonicalize_addresses(graph, &mut region, &mut algebra);
    rewrite::read_tables(graph, &mut region, analyses.function);
    for assumption in algebra.assumed.iter().flatten() {
        hazards.extend(bounds.violations(graph, assumption).ok_or(Refusal::WrappingIndex)?);
    }
    region.prune(graph);
    let dependences = order_accesses(graph, &mut region, &hoisting.parked, aliasing, &bounds)?;
    hazards.retain(|&hazard| !graph.is_zero(hazard));
    if hazards.iter().any(|&hazard| graph.is_true(hazard)) {
        return Err(Refusal::Uncounted);
    }
    if let Some(most) = analyses.max_trips(of).filter(|_| hazards.is_empty()) {
        graph.refine(trips, Range::new(1, most));
    }

    let wraps = algebra.assumed.is_some_and(|assumed| !assumed.is_empty());
    let found = [
        (dependences.overlaps.count() > 0, "overlap check"),
        (unit_strides, "stride check"),
        (wraps, "wrap check"),
        (!region.deferred.is_empty(), "value kept in a register"),
    ];
    notes.extend(found.into_iter().filter_map(|(found, note)| found.then_some(note)));
    notes.extend(region.carried.iter().map(|carried| match carried.idiom {
        Idiom::Reduction(..) => "reduction",
        Idiom::OrderedSum => "ordered sum",
        Idiom::Previous => "previous value",
        Idiom::Latest => "last value",
        Idiom::Tally => "conditional counter",
        Idiom::Scan(_) => "scan",
        Idiom::Extreme(_) => "exact minimum or maximum",
        Idiom::Companion => "position of an extreme",
        Idiom::Affine => "affine recurrence",
        Idiom::Serial => "serial statement",
    }));
    let usual = |idiom| matches!(idiom, Idiom::Reduction(..) | Idiom::OrderedSum | Idiom::Previous | Idiom::Latest);
    let beyond_llvm = !region.carried.iter().all(|carried| usual(carried.idiom))
        || !region.inner_loops().is_empty()
        || !region.deferred.is_empty()
        || graph.variant_cone(region.work()).iter().any(|&node| matches!(graph.op(node), Op::Lookup(_)));
    Ok(Prepared {
        beyond_llvm,
        lifted,
        region,
        entry,
        nested: of.parent().is_some(),
        trips: Some(trips),
        completes,
        hazards,
        dependences,
        unit_strides,
        notes,
    })
}
