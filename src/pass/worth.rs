//! What the code around a loop says about whether vector code would pay, which the cost model cannot see.

use crate::frame::{Approved, Prepared};
use crate::ir::Set;
use crate::lift::Entry;
use crate::llvm::{Analyses, Block, Function, Loop, Opcode, Value};
use crate::pack::Tree;
use crate::refusal::Refusal;
use itertools::Itertools;
use std::cell::LazyCell;

/// The least share of its function's work for a scan, whose code grows several times over and which may be short.
const LEAST_SHARE_OF_SCAN: f32 = 0.2;
/// The same for other loops.
const LEAST_SHARE: f32 = 0.01;
/// For each call. Without a profile, LLVM gives a loop 32 iterations.
const USUAL_ITERATIONS: f32 = 16.0;
/// The instructions that doubling the speed of a function is worth.
const GROWTH: f32 = 600.0;
/// Lanes do the work of every case, where scalar code does that of one.
const MOST_INVARIANT_CASES: usize = 6;
/// How many values a search along operands visits.
const MOST_VALUES: usize = 256;

/// The instructions that one call runs in `blocks`.
fn work(analyses: &Analyses, blocks: impl Iterator<Item = Block>) -> f32 {
    blocks.map(|block| analyses.frequency(block) * block.instructions().count() as f32).sum()
}

/// How much a loop matters to its function, by a profile or by LLVM's estimate.
pub struct Standing {
    /// Of the function's work.
    share: f32,
    /// Whether most calls get to the loop.
    is_usual: bool,
}

pub fn standings(analyses: &Analyses, function: Function) -> impl Fn(Loop) -> Standing {
    let all = LazyCell::new(move || work(analyses, function.blocks()));
    move |of| Standing {
        share: work(analyses, of.blocks().iter().copied()) / *all,
        is_usual: analyses.frequency(of.header()) >= USUAL_ITERATIONS,
    }
}

pub fn check(prepared: &Prepared, of: Loop, standing: Standing) -> Result<(), Refusal> {
    let is_scan = !prepared.region.exits.is_empty();
    if is_scan && !prepared.lifted.has_rare_path && of.profiled_trips().is_none() && feeds_itself(of) {
        return Err(Refusal::ChainedScan);
    }
    if invariant_cases(of) > MOST_INVARIANT_CASES {
        return Err(Refusal::InvariantBranches);
    }
    if of.property("llvm.loop.vectorize.enable").is_some() {
        return Ok(());
    }
    let matters = match prepared.may_be_short() {
        true => standing.share >= LEAST_SHARE_OF_SCAN,
        false => standing.share >= LEAST_SHARE || standing.is_usual,
    };
    if !matters {
        return Err(Refusal::Minor);
    }
    Ok(())
}

/// A loop that LLVM would leave scalar may add code in proportion to what it gains for its function.
pub fn check_growth(prepared: &Prepared, approved: &Approved, of: Loop, standing: Standing) -> Result<(), Refusal> {
    let weight = match prepared.may_be_short() {
        // A scan inside another loop is most often the short comparison of a key.
        true if prepared.nested => 0.3 * standing.share,
        true => standing.share,
        false => standing.share.max(0.25),
    };
    let is_wanted = !approved.is_new || of.property("llvm.loop.vectorize.enable").is_some();
    let pays = is_wanted || approved.size <= GROWTH * weight * (approved.gain - 1.0);
    if pays { Ok(()) } else { Err(prepared.serial.clone().unwrap_or(Refusal::Growth(approved.gain))) }
}

/// Whether a version for strides other than one is worth its code. In a nest, they are more likely.
pub fn pays_as_second(prepared: &Prepared, approved: &Approved) -> bool {
    let growth = if prepared.nested || !prepared.region.inner_loops().is_empty() { 200.0 } else { 70.0 };
    approved.gain >= 1.3 && approved.size <= growth * (approved.gain.min(2.2) - 1.0)
}

/// In a nest, run-time strides are often those of a column. Our checks would take registers from the scalar loop that
/// then runs.
pub fn check_strides(prepared: &Prepared) -> Result<(), Refusal> {
    let suits_llvm = !prepared.beyond_llvm && prepared.entry == Entry::Preheader;
    if prepared.unit_strides && prepared.nested && suits_llvm { Err(Refusal::StrideInNest) } else { Ok(()) }
}

fn invariant_cases(of: Loop) -> usize {
    let cases = |block: &Block| {
        let (end, ways) = (block.terminator(), block.successors().unique().count());
        if end.condition().is_some_and(|condition| !of.defines(condition)) { ways - 1 } else { 0 }
    };
    of.blocks().iter().map(cases).sum()
}

/// Whether the loop starts from where it ended the time before, as the scans of a tokenizer do. Each would then wait
/// for the whole latency of the last one's vector step, which branch prediction hides in scalar code.
fn feeds_itself(of: Loop) -> bool {
    let Some(around) = of.parent().map(Loop::outermost) else { return false };
    let pointers = of.instructions().filter(|value| value.is(Opcode::Load)).map(|load| load.operand(0));
    let outside = inputs(of, pointers).into_iter().filter(|&value| !of.defines(value));
    inputs(around, outside).into_iter().any(|value| of.defines(value))
}

/// Whether the terms of a reduction are made from its own result of an earlier iteration, as in a recursive filter.
pub fn is_on_recurrence(around: Loop, tree: &Tree) -> bool {
    let operands = tree.operations.iter().flat_map(|operation| operation.operands());
    let terms = operands.filter(|term| !term.is(Opcode::Phi) && !tree.operations.contains(term));
    let (root, sources) = (tree.root, inputs(around, terms));
    let array = |pointer: Value| {
        let base = |&pointer: &Value| match pointer.opcode()? {
            Opcode::GetElementPtr => Some(pointer.operand(0)),
            Opcode::Phi => pointer.incoming().find(|&(from, _)| !around.contains(from)).map(|(_, start)| start),
            _ => None,
        };
        std::iter::successors(Some(pointer), base).take(8).last()
    };
    let keeps_result = |store: &Value| store.is(Opcode::Store) && inputs(around, [store.operand(0)]).contains(&root);
    let comes_back = |store: Value| {
        sources.iter().any(|load| load.is(Opcode::Load) && array(load.operand(0)) == array(store.operand(1)))
    };
    sources.contains(&root) || around.instructions().filter(keeps_result).any(comes_back)
}

/// The values, and those in a loop or at its edge that they are computed from, as far as the loads.
fn inputs(of: Loop, values: impl IntoIterator<Item = Value>) -> Set<Value> {
    let (mut waiting, mut seen) = (values.into_iter().collect_vec(), Set::default());
    while let Some(value) = waiting.pop().filter(|_| seen.len() < MOST_VALUES) {
        if seen.insert(value) && of.defines(value) && !value.is(Opcode::Load) {
            waiting.extend(value.operands());
        }
    }
    seen
}
