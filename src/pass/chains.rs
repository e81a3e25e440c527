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
    let mut current = None;
    for chain in job.function.blocks().collect_vec().into_iter().filter_map(Chain::ending_in) {
        let (analyses, first) = (current.get_or_insert_with(|| Analyses::new(job.function)), chain.blocks[0]);
        if !blocks::is_open(job, analyses, first) {
            continue;
        }
        let (positions, mut graph) = (Positions::along(&chain.blocks), Graph::default());
        let mut lifter = BlockLifter::new(analyses, &mut graph, &positions);
        let planned = plan_chain(&mut lifter, &job.target, &chain, job.options.ignore_cost);
        match planned.and_then(|plan| job.take_turn().map(|()| plan)) {
            Ok(plan) => {
                let message = format!("vectorized reduction: chain of {} tests", chain.blocks.len());
                job.remark(Pass::Reduce, first.terminator(), None, true, &message);
                current = None;
                job.change(|| emit_shortcut(job.function, &graph, &plan, first, chain.result));
                job.function.run_passes("no-op-function");
            }
            Err(Refusal::NoGroup) => {}
            Err(refusal) => {
                let message = format!("reduction not vectorized: {refusal}");
                job.remark(Pass::Reduce, first.terminator(), None, false, &message);
            }
        }
    }
}
