//! The part of `lanewise-reduce` that takes chains of `&&` and `||` which are spread over branches.

use super::{Job, Pass, blocks};
use crate::emit::emit_shortcut;
use crate::frame::plan_chain;
use crate::ir::Graph;
use crate::lift::{BlockLifter, Positions};
use crate::llvm::Analyses;
use crate::pack::Chain;
use crate::refusal::Refusal;
use itertools::Itertools;

pub fn vectorize(job: &Job) {
    // The chain stays, so the code only grows.
    if !job.takes_blocks() || !job.target.sve || job.is_for_size() {
        return;
    }
    let chains = job.function.blocks().filter_map(Chain::ending_in).collect_vec();
    if chains.is_empty() {
        return;
    }
    let analyses = Analyses::new(job.function);
    let plan = |chain: Chain| {
        let (positions, first, mut graph) = (Positions::along(&chain.blocks), chain.blocks[0], Graph::default());
        let mut lifter = BlockLifter::new(&analyses, &mut graph, &positions);
        let planned = plan_chain(&mut lifter, &job.target, &chain, job.options.ignore_cost)
            .and_then(|plan| job.take_turn().map(|()| plan));
        let message = match &planned {
            Ok(_) => format!("vectorized reduction: chain of {} tests", chain.blocks.len()),
            Err(Refusal::NoGroup) => return None,
            Err(refusal) => format!("reduction not vectorized: {refusal}"),
        };
        job.remark(Pass::Reduce, first.terminator(), None, planned.is_ok(), &message);
        Some((graph, planned.ok()?, first, chain.result))
    };
    // The scalar code stays, so no plan disturbs another.
    let planned = chains
        .into_iter()
        .filter(|chain| blocks::is_open(job, &analyses, chain.blocks[0]))
        .filter_map(plan)
        .collect_vec();
    drop(analyses);
    if !planned.is_empty() {
        job.change(|| {
            planned.iter().for_each(|(graph, plan, first, result)| {
                emit_shortcut(job.function, &job.target, graph, plan, *first, *result)
            })
        });
        job.function.run_passes("no-op-function");
    }
}
