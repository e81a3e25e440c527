//! `lanewise-loop`, which takes whole loops before LLVM's vectorizer, and `lanewise-tail`, which takes its remainders.

use super::{Job, Pass};
use crate::emit::{LoopSite, emit_loop};
use crate::frame::{Approved, Prepared, Setting, choose, prepare};
use crate::ir::{Graph, Set};
use crate::lift::Entry;
use crate::llvm::{Analyses, Loop};
use crate::options::Form;
use crate::refusal::Refusal;

struct Planned {
    graph: Graph,
    prepared: Prepared,
    approved: Approved,
}

type Decision = (Loop, Result<Planned, Refusal>);

pub fn vectorize(job: &Job, pass: Pass) {
    let mut analyses = Analyses::new(job.function);
    let mut decisions = decide(job, pass, &analyses);
    // A function is brought into canonical form only once it is sure to change.
    if decisions.iter().any(|(_, decision)| decision.is_ok()) && !analyses.loops().into_iter().all(|of| analyses.is_canonical(of)) {
        drop(analyses);
        job.change(|| job.function.run_passes("loop-simplify,lcssa"));
        analyses = Analyses::new(job.function);
        decisions = decide(job, pass, &analyses);
    }
    let mut accepted = Vec::new();
    for (of, decision) in decisions {
        let what = if pass == Pass::Tail { "remainder" } else { "loop" };
        let canonical = |planned| if analyses.is_canonical(of) { job.take_turn().map(|()| planned) } else { Err(Refusal::ControlFlow) };
        let (passed, message) = match decision.and_then(canonical) {
            Ok(planned) => (true, format!("vectorized {what}: {}", accepted.push_mut((of, planned)).1.approved.description)),
            Err(refusal) => (false, format!("{what} not vectorized: {refusal}")),
        };
        job.remark(pass, of.header().terminator(), Some(of), passed, &message);
    }
    if accepted.is_empty() {
        return;
    }
    job.change(|| {
        for (of, Planned { graph, prepared, approved }) in &accepted {
            let (lifted, on_backedge) = (&prepared.lifted, prepared.entry == Entry::Backedge);
            let site = LoopSite { of: *of, on_backedge, live_outs: &lifted.live_outs, scoped: lifted.scoped, scalar_matters: prepared.unit_strides };
            emit_loop(job.function, graph, &approved.plan, &site);
        }
        drop(analyses);
        job.function.delete_unreachable_blocks();
    });
    if pass == Pass::Tail && job.in_pipeline {
        job.function.run_passes("instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm)");
    }
}

fn decide(job: &Job, pass: Pass, analyses: &Analyses) -> Vec<Decision> {
    let loops = analyses.loops();
    let outer: Set<_> = loops.iter().filter_map(|of| of.parent()).collect();
    let wanted = |of: &Loop| match (pass, of.property("llvm.loop.isvectorized") == Some(1)) {
        (Pass::Tail, vectorized) => vectorized && false,
        (_, vectorized) => !vectorized,
    };
    loops.into_iter().filter(|of| !outer.contains(of)).filter(wanted).map(|of| (of, plan(job, pass, analyses, of))).collect()
}

/// Whether a pragma or flag turns vectorization off.
pub fn is_disabled(job: &Job, of: Loop) -> bool {
    let enabled = of.property("llvm.loop.vectorize.enable");
    let by_default = !job.forced_loops_only && of.property("llvm.loop.disable_nonforced").is_none();
    let one_lane = of.property("llvm.loop.vectorize.width") == Some(1) && of.property("llvm.loop.vectorize.scalable.enable") != Some(1);
    one_lane || !enabled.map_or(by_default, |enabled| enabled != 0)
}

fn plan(job: &Job, pass: Pass, analyses: &Analyses, of: Loop) -> Result<Planned, Refusal> {
    if is_disabled(job, of) {
        return Err(Refusal::Disabled);
    }
    if job.is_sanitized() {
        return Err(Refusal::Sanitized);
    }
    let form = match of.property("llvm.loop.vectorize.predicate.enable") {
        _ if pass == Pass::Tail => Some(Form::Tail),
        Some(1) => Some(Form::Whole),
        _ => job.options.form,
    };
    let setting = Setting {
        target: &job.target,
        options: job.options,
        form,
        for_size: job.function.attribute("optsize").is_some(),
        expected_trips: of.profiled_trips(),
        most_trips: None,
    };
    let mut graph = Graph::default();
    let prepared = prepare(analyses, &mut graph, of, true)?;
    let approved = choose(&mut graph, &prepared, &Setting { most_trips: analyses.max_trips(of), ..setting })?;
    Ok(Planned { graph, prepared, approved })
}
