//! `lanewise-loop`, which takes whole loops before LLVM's vectorizer, and `lanewise-tail`, which takes its remainders.

use super::worth::Standing;
use super::{Job, Pass, blocks, remainder, worth};
use crate::emit::{LoopSite, claim_remainder, emit_loop, is_claimed};
use crate::frame::{Approved, Prepared, Setting, choose, prepare};
use crate::ir::{Graph, Set};
use crate::lift::Entry;
use crate::llvm::{Analyses, Loop, Value};
use crate::options::Form;
use crate::refusal::Refusal;
use indexmap::IndexMap;
use itertools::Itertools;

/// An outer loop with more loops inside is not tried.
const MOST_INNER_LOOPS: usize = 6;
/// An outer loop must beat its inner ones by this much, since their trip counts are a guess.
const OUTER_MARGIN: f32 = 1.15;

struct Planned {
    graph: Graph,
    prepared: Prepared,
    approved: Approved,
    form: Option<Form>,
    /// What runs where this plan's strides are not one.
    strided: Option<Box<Planned>>,
}

enum Verdict {
    Take(Box<Planned>),
    /// LLVM builds the main loop, and `lanewise-tail` will take the remainder.
    ClaimRemainder,
    Refuse(Refusal),
}

pub fn vectorize(job: &Job, pass: Pass) {
    let mut analyses = Analyses::new(job.function);
    let mut verdicts = decide(job, pass, &analyses);
    // A function is reshaped only once it is sure to change.
    let wanted: Vec<_> =
        verdicts.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Refuse(_))).map(|&(of, _)| of).collect();
    let bypasses: Vec<_> = wanted
        .iter()
        .filter(|_| pass == Pass::Tail)
        .filter_map(|&of| remainder::bypass_of_epilogue(&analyses, of))
        .collect();
    if !bypasses.is_empty() || !wanted.is_empty() && !analyses.loops().into_iter().all(|of| analyses.is_canonical(of)) {
        drop(analyses);
        job.change(|| {
            bypasses.iter().for_each(remainder::Bypass::apply);
            job.function.delete_unreachable_blocks();
            job.function.run_passes("loop-simplify,lcssa");
        });
        analyses = Analyses::new(job.function);
        verdicts = decide(job, pass, &analyses);
    }
    let mut taken = Vec::new();
    for (of, verdict) in verdicts {
        let is_outer = inside(&analyses, of).next().is_some();
        let what = if pass == Pass::Tail {
            "remainder"
        } else if is_outer {
            "outer loop"
        } else {
            "loop"
        };
        let llvm_may = |refusal: &Refusal| {
            matches!(
                refusal,
                Refusal::LeftToLlvm
                    | Refusal::MainLoopIsLlvms
                    | Refusal::Minor
                    | Refusal::StrideInNest
                    | Refusal::InvariantBranches
                    | Refusal::Call(_)
                    | Refusal::FloatOrder
                    | Refusal::Target
                    | Refusal::Operation(_)
            )
        };
        if job.in_pipeline
            && !is_outer
            && if let Verdict::Refuse(refusal) = &verdict { llvm_may(refusal) } else { true }
        {
            job.reserved.borrow_mut().extend(of.blocks());
        }
        let outcome = match verdict {
            Verdict::Refuse(refusal) => Err(refusal),
            _ if !analyses.is_canonical(of) => Err(Refusal::ControlFlow),
            Verdict::ClaimRemainder => {
                job.change(|| claim_remainder(job.function, of));
                continue;
            }
            Verdict::Take(planned) => job.take_turn().map(|()| &taken.push_mut((of, planned)).1.approved.description),
        };
        let message = outcome.as_ref().map_or_else(
            |refusal| format!("{what} not vectorized: {refusal}"),
            |text| format!("vectorized {what}: {text}"),
        );
        job.remark(pass, of.header().terminator(), Some(of), outcome.is_ok(), &message);
    }
    if taken.is_empty() {
        return;
    }
    let old: Set<_> = job.function.blocks().collect();
    let taken = peel(job, pass, &analyses, taken);
    job.change(|| {
        for (of, planned) in &taken {
            // Each plan takes the place of the scalar loop that the one before falls back to.
            for Planned { graph, prepared, approved, strided, .. } in
                [&**planned].into_iter().chain(planned.strided.as_deref())
            {
                let (lifted, at_header) = (&prepared.lifted, prepared.entry == Entry::Header);
                let site = LoopSite {
                    of: *of,
                    inner: inside(&analyses, *of).collect(),
                    at_header,
                    live_outs: &lifted.live_outs,
                    merge: lifted.merge,
                    scoped: lifted.scoped,
                    scalar_matters: prepared.unit_strides && strided.is_none(),
                };
                emit_loop(job.function, &job.target, graph, &approved.plan, &site);
            }
        }
        drop(analyses);
        job.reserved.borrow_mut().extend(job.function.blocks().filter(|block| !old.contains(block)));
        job.function.delete_unreachable_blocks();
    });
    // LLVM cleans up after its own vectorizer, but not after the end of that stage.
    if pass == Pass::Tail && job.in_pipeline {
        job.function.run_passes("instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm)");
    }
}

/// Copies the first iterations that the plans ask for. LLVM then tidies up the whole nest, and may delete what a plan
/// refers to, so those are made anew.
fn peel(job: &Job, pass: Pass, analyses: &Analyses, taken: Vec<(Loop, Box<Planned>)>) -> Vec<(Loop, Box<Planned>)> {
    let peeled = taken.iter().filter(|(_, planned)| planned.approved.peeled > 0).collect_vec();
    if !peeled.is_empty() {
        job.change(|| peeled.iter().for_each(|(of, planned)| analyses.peel(*of, planned.approved.peeled)));
    }
    let nests: Set<_> = peeled.iter().map(|(of, _)| of.outermost()).collect();
    let renew = |(of, old): (Loop, Box<Planned>)| {
        if !nests.contains(&of.outermost()) {
            return Some((of, old));
        }
        let new = plan(job, analyses, None, of, old.form, pass == Pass::Tail).ok();
        let new = new.filter(|new| analyses.is_canonical(of) && (old.approved.peeled > 0 || !new.prepared.must_peel));
        Some((of, Box::new(new?)))
    };
    taken.into_iter().filter_map(renew).collect()
}

/// The loops inside a loop, at any depth.
fn inside(analyses: &Analyses, of: Loop) -> impl Iterator<Item = Loop> {
    of.blocks()
        .to_vec()
        .into_iter()
        .filter_map(|block| analyses.loop_of(block))
        .filter(move |&inner| inner != of)
        .unique()
}

fn decide(job: &Job, pass: Pass, analyses: &Analyses) -> Vec<(Loop, Verdict)> {
    let (loops, standing) = (analyses.loops(), worth::standings(analyses, job.function));
    let outer: Set<_> = loops.iter().filter_map(|of| of.parent()).collect();
    let wanted = |&of: &Loop| match pass {
        Pass::Tail if job.in_pipeline => is_claimed(of) && !of.instructions().any(Value::is_vector),
        Pass::Tail => remainder::is_remainder(analyses, of),
        _ => of.property("llvm.loop.isvectorized") != Some(1),
    };
    let mut verdicts: IndexMap<Loop, Verdict> = IndexMap::default();
    // Inner loops come first, so that each outer one can be compared with what it would replace.
    for of in loops.iter().copied().filter(wanted).rev() {
        if !outer.contains(&of) {
            verdicts.insert(of, judge(job, pass, analyses, &standing, of));
            continue;
        }
        let inside: Vec<_> = inside(analyses, of).take(MOST_INNER_LOOPS + 1).collect();
        let gain_of = |inner: &Loop| match verdicts.get(inner)? {
            Verdict::Take(planned) => Some(planned.approved.gain_in_nest),
            Verdict::Refuse(
                Refusal::Disabled
                | Refusal::MainLoopIsLlvms
                | Refusal::Call(_)
                | Refusal::Volatile
                | Refusal::Vectorized,
            )
            | Verdict::ClaimRemainder => None,
            Verdict::Refuse(_) => Some(1.0),
        };
        let gains: Option<Vec<_>> = inside
            .iter()
            .filter(|inner| !outer.contains(inner) || verdicts.contains_key(*inner))
            .map(gain_of)
            .collect();
        let Some(gains) = gains.filter(|_| {
            pass == Pass::Loop
                && inside.len() <= MOST_INNER_LOOPS
                && job.options.form != Some(Form::Tail)
                && !job.options.no_loop
        }) else {
            continue;
        };
        match judge(job, pass, analyses, &standing, of) {
            Verdict::Take(planned)
                if job.options.ignore_cost || gains.iter().all(|&gain| planned.approved.gain > OUTER_MARGIN * gain) =>
            {
                verdicts.retain(|other, _| !inside.contains(other));
                verdicts.insert(of, Verdict::Take(planned));
            }
            Verdict::Take(_) => drop(verdicts.insert(of, Verdict::Refuse(Refusal::InnerLoop))),
            // Where an inner loop is taken, why the outer one is not is of no interest.
            Verdict::Refuse(refusal) if gains.iter().all(|&gain| gain <= 1.0) => {
                drop(verdicts.insert(of, Verdict::Refuse(refusal)))
            }
            _ => {}
        }
    }
    verdicts.into_iter().rev().collect()
}

fn judge(job: &Job, pass: Pass, analyses: &Analyses, standing: &dyn Fn(Loop) -> Standing, of: Loop) -> Verdict {
    if pass == Pass::Loop && is_disabled(job, of) {
        return Verdict::Refuse(Refusal::Disabled);
    }
    let shaped =
        ["llvm.loop.vectorize.width", "llvm.loop.interleave.count"].iter().any(|name| of.property(name).is_some());
    let leave_main = pass == Pass::Loop && (shaped || job.options.no_loop || job.options.form == Some(Form::Tail));
    let form = match of.property("llvm.loop.vectorize.predicate.enable") {
        _ if pass == Pass::Tail || leave_main => Some(Form::Tail),
        Some(0) => return Verdict::Refuse(Refusal::Disabled),
        Some(_) => Some(Form::Whole),
        None => job.options.form,
    };
    match plan(job, analyses, Some(standing), of, form, pass == Pass::Tail) {
        Ok(planned) if !leave_main => Verdict::Take(Box::new(planned)),
        Ok(_)
            if job.in_pipeline
                && !job.options.no_tail
                && of.property("llvm.loop.vectorize.predicate.enable").is_none() =>
        {
            Verdict::ClaimRemainder
        }
        Ok(_) => Verdict::Refuse(Refusal::MainLoopIsLlvms),
        Err(refusal) => Verdict::Refuse(refusal),
    }
}

/// Whether a pragma or flag turns vectorization off.
pub fn is_disabled(job: &Job, of: Loop) -> bool {
    let enabled = of.property("llvm.loop.vectorize.enable");
    let by_default = !job.forced_loops_only && of.property("llvm.loop.disable_nonforced").is_none();
    let one_lane = of.property("llvm.loop.vectorize.width") == Some(1)
        && of.property("llvm.loop.vectorize.scalable.enable") != Some(1);
    one_lane || !enabled.map_or(by_default, |enabled| enabled != 0)
}

/// How many iterations the branch weights of the loop's exits suggest.
fn profiled_trips(analyses: &Analyses, of: Loop) -> Option<u64> {
    let weighted = of.blocks().iter().filter(|block| block.terminator().has_metadata("prof"));
    let exits = weighted.flat_map(|&from| {
        from.successors().unique().filter(|&to| !of.contains(to)).map(move |to| analyses.edge_probability(from, to))
    });
    // An exit that is merely marked as unlikely says nothing of how long the loop is.
    of.profiled_trips()
        .or(Some(exits.sum::<f32>()).filter(|&odds| odds > 0.002).map(|odds| odds.recip().round() as u64))
        .map(|trips| trips.max(1))
}

/// Without a `standing`, the loop is known to be worth its code.
fn plan(
    job: &Job,
    analyses: &Analyses,
    standing: Option<&dyn Fn(Loop) -> Standing>,
    of: Loop,
    form: Option<Form>,
    is_remainder: bool,
) -> Result<Planned, Refusal> {
    if job.is_sanitized() {
        return Err(Refusal::Sanitized);
    }
    if job.is_cold() {
        return Err(Refusal::Cold);
    }
    let mut graph = Graph::default();
    let prepared = prepare(analyses, &mut graph, of, true)?;
    let standing = standing.filter(|_| !job.options.ignore_cost && !is_remainder);
    if let Some(standing) = standing {
        worth::check(&prepared, of, standing(of))?;
    }
    let strided = prepared.unit_strides.then(|| {
        let mut graph = Graph::default();
        let prepared = prepare(analyses, &mut graph, of, false).ok()?;
        let planned = approve(job, analyses, of, graph, prepared, form, is_remainder).ok()?;
        Some(planned)
            .filter(|planned| worth::pays_as_second(&planned.prepared, &planned.approved) || job.options.ignore_cost)
    });
    let strided = strided.flatten();
    if standing.is_some() && job.in_pipeline && strided.is_none() {
        worth::check_strides(&prepared)?;
    }
    let mut planned = approve(job, analyses, of, graph, prepared, form, is_remainder)?;
    if let Some(standing) = standing {
        worth::check_growth(&planned.prepared, &planned.approved, of, standing(of))?;
    }
    // The second plan starts from the first iteration.
    let falls_back_whole = planned.prepared.entry == Entry::Preheader && !planned.approved.plan.resumes();
    planned.strided = strided.filter(|_| falls_back_whole && !job.is_for_size()).map(Box::new);
    if let Some(strided) = &planned.strided {
        planned.approved.description += ", strided version";
        planned.approved.gain_in_nest = strided.approved.gain;
    }
    Ok(planned)
}

fn approve(
    job: &Job,
    analyses: &Analyses,
    of: Loop,
    mut graph: Graph,
    prepared: Prepared,
    form: Option<Form>,
    is_remainder: bool,
) -> Result<Planned, Refusal> {
    let for_size = job.is_for_size();
    let keeps_scalar_copy =
        !prepared.completes || !prepared.hazards.is_empty() || prepared.dependences.overlaps.count() > 0;
    if for_size && keeps_scalar_copy && !job.options.ignore_cost && of.property("llvm.loop.vectorize.enable").is_none()
    {
        let is_for_checks = prepared.completes && prepared.hazards.is_empty();
        return Err(if is_for_checks { Refusal::SizeOfChecks } else { Refusal::SizeOfCopy });
    }
    // On a copy, since it reads values of the main loop, which the remainder cannot use.
    let bound = prepared
        .trips
        .filter(|_| is_remainder)
        .and_then(|trips| remainder::bound(analyses, &mut graph.clone(), of, trips));
    let setting = Setting {
        target: &job.target,
        options: &job.options,
        form,
        for_size,
        expected_trips: if is_remainder {
            Some(bound.map_or(8, |(most, _)| most.div_ceil(3) * 2))
        } else {
            profiled_trips(analyses, of)
        },
        most_trips: bound
            .filter(|&(_, proven)| proven)
            .map(|(most, _)| most)
            .into_iter()
            .chain(analyses.max_trips(of))
            .min(),
    };
    let approved = choose(&mut graph, &prepared, &setting)?;
    let cycles = approved.scalar_cycles;
    if !is_remainder
        && prepared.region.inner_loops().is_empty()
        && job.in_pipeline
        && !job.options.ignore_cost
        && approved.gain < 4.0
        && cycles - blocks::saving_in(job, analyses, of) < approved.pace
    {
        return Err(Refusal::BodyIsBetter);
    }
    Ok(Planned { graph, prepared, approved, form, strided: None })
}
