//! The frame for a chain of tests: one step of a search, with a test in each lane.
//!
//! The scalar code may stop before a later test's loads, so all loads are non-faulting, and the chain stays as the way
//! out if one of them is not made.

use super::straight::{Bundle, is_self_contained};
use crate::cost::{self, MISPREDICTION};
use crate::ir::{Edge, Goal, IntPredicate, Odds, Plan, PlanBuilder, Region};
use crate::lift::BlockLifter;
use crate::pack::{Chain, Matcher, Scalars, Site, rows, source_of};
use crate::refusal::Refusal;
use crate::target::Target;
use itertools::Itertools;

/// The cycles of a scalar test, of which half the chain's are run.
const TEST: f32 = 1.5;
/// How often the chain stops at another test than the core expects.
const MISPREDICTED: f32 = 0.4;

/// The plan runs at the end of the chain's first block, and finishes with the result.
pub fn plan_chain(
    lifter: &mut BlockLifter,
    target: &Target,
    chain: &Chain,
    ignore_cost: bool,
) -> Result<Plan, Refusal> {
    let (mut tests, positions) = (chain.tests(lifter).ok_or(Refusal::NoGroup)?, lifter.positions);
    let site = Site::new(lifter.values.analyses, positions, positions.instructions.len() - 1, Default::default());
    let graph = &mut *lifter.values.graph;
    tests.sort_by_cached_key(|&test| source_of(graph, test));
    let rows = rows(graph, &tests);
    let count = rows.iter().map(Vec::len).max().filter(|&count| count > 1).ok_or(Refusal::NoGroup)?;
    let mut matcher = Matcher::new(Scalars { site: &site });
    // A later test may be poison where an earlier one decides.
    let exit = |row: &Vec<_>| {
        let lanes = row.iter().copied().pad_using(count, |_| row[row.len() - 1]).collect_vec();
        matcher.pack(graph, &lanes).map(|exit| graph.freeze(exit))
    };
    let exits = rows.iter().map(exit).collect::<Option<_>>().ok_or(Refusal::NoGroup)?;
    let bundle = Bundle::new(graph, target, Region { exits, ..Region::default() }, count);

    log::trace!("chain:\n{}", graph.describe(bundle.region.work()));

    let mut plan = PlanBuilder::new(graph);
    let ahead = bundle.look_ahead(&mut plan, target);
    let cut_short = plan.not(ahead.complete);
    plan.leave_if(cut_short, Odds::Rarely, Edge::FALLBACK, "loaded");
    let is_decided = plan.compare_with(IntPredicate::ULT, ahead.first_exit, count as i64);
    let flag = if chain.decided { is_decided } else { plan.not(is_decided) };
    let result = plan.resize(flag, chain.result.ty().ok_or(Refusal::NoGroup)?.bits(), false);
    plan.jump(Edge { to: Goal::Finish, args: vec![result] });
    let plan = plan.finish();

    let is_guarded = |value: crate::llvm::Value| value.block().is_some_and(|block| chain.blocks[1..].contains(&block));
    graph.hide_at_hand(is_guarded);
    let price =
        cost::price(graph, target, &plan).filter(|_| is_self_contained(graph, &plan)).ok_or(Refusal::NoGroup)?;
    let gain = (0.5 * tests.len() as f32 * TEST + MISPREDICTED * MISPREDICTION) / price.once;
    if gain > 1.3 || ignore_cost { Ok(plan) } else { Err(Refusal::Unprofitable(gain)) }
}
