//! `lanewise-reduce` and `lanewise-pack`, which take straight-line code.

use super::{Job, Pass, loops, worth};
use crate::emit::{emit_beside, emit_inline};
use crate::frame::{Packed, Packer, Reducer, Replacement, with_notes};
use crate::ir::{Graph, Set};
use crate::lift::{BlockLifter, Fork, Positions};
use crate::llvm::{Analyses, Block, Loop, Opcode, Value};
use crate::pack::{self, MOST_TERMS, Site, Store, Summary, Tree};
use crate::refusal::Refusal;
use itertools::Itertools;

/// Smaller blocks have nothing to pack.
const FEWEST_INSTRUCTIONS: usize = 7;
/// Each transform reads its block anew, so their number in one block is limited.
const MOST_TRANSFORMS: usize = 64;

enum Change {
    Reduce(Value, Replacement),
    Pack(Packed),
}

struct Found {
    graph: Graph,
    at: Value,
    message: String,
    change: Change,
}

impl Found {
    fn replacement(&self) -> &Replacement {
        match &self.change {
            Change::Reduce(_, replacement) => replacement,
            Change::Pack(packed) => &packed.replacement,
        }
    }
}

/// One block, and what has been tried in it.
struct Search<'a> {
    job: &'a Job,
    pass: Pass,
    around: Option<Loop>,
    tried: &'a mut Set<Value>,
    /// Whether refusals become remarks.
    reporting: bool,
}

pub fn vectorize(job: &Job, pass: Pass) {
    let (mut waiting, mut joins) = (Vec::new(), Set::default());
    for block in job.function.blocks() {
        let forks = if pass == Pass::Pack && !joins.contains(&block) { Fork::all_from(block) } else { Vec::new() };
        let is_large = !forks.is_empty() || block.instructions().nth(FEWEST_INSTRUCTIONS).is_some();
        waiting.extend((is_large && !joins.contains(&block)).then_some(block));
        joins.extend(forks.iter().map(|fork| fork.join));
    }
    // A check changes the control flow, and so the analyses. Those changes wait for the end of a round.
    for _ in (0..MOST_TRANSFORMS).filter(|_| job.takes_blocks()) {
        if waiting.is_empty() {
            break;
        }
        let analyses = Analyses::new(job.function);
        let open = waiting.drain(..).filter(|&block| is_open(job, &analyses, block));
        let guarded = open.filter_map(|block| change_until_guarded(job, pass, &analyses, block)).collect_vec();
        drop(analyses);
        if guarded.is_empty() {
            break;
        }
        job.change(|| {
            for (graph, Packed { replacement, stores, .. }) in &guarded {
                waiting.push(emit_beside(
                    job.function,
                    &job.target,
                    graph,
                    &replacement.plan,
                    stores[0],
                    stores[stores.len() - 1],
                ));
            }
        });
        job.function.run_passes("no-op-function");
    }
}

/// Makes the transforms of a block, up to the first that needs a check, which it returns.
fn change_until_guarded(job: &Job, pass: Pass, analyses: &Analyses, block: Block) -> Option<(Graph, Packed)> {
    let (around, mut tried) = (analyses.loop_of(block), Set::default());
    for _ in 0..MOST_TRANSFORMS {
        let found = Search { job, pass, around, tried: &mut tried, reporting: true }.next(analyses, block)?;
        if let Err(refusal) = job.take_turn() {
            job.remark(pass, found.at, None, false, &format!("not vectorized: {refusal}"));
            continue;
        }
        job.remark(pass, found.at, None, true, &found.message);
        tried.retain(|value| !found.replacement().dead.contains(value));
        let (plan, replaced) = match found.change {
            Change::Reduce(root, replacement) => (replacement.plan, vec![root]),
            Change::Pack(packed) if packed.guarded => return Some((found.graph, packed)),
            Change::Pack(packed) => (packed.replacement.plan, packed.stores),
        };
        job.change(|| emit_inline(job.function, &job.target, &found.graph, &plan, &replaced));
    }
    None
}

/// Whether no loop vectorizer has taken the block, may yet take it, or is told to keep off.
pub fn is_open(job: &Job, analyses: &Analyses, block: Block) -> bool {
    let is_taken = |of: Loop| loops::is_disabled(job, of) || of.property("llvm.loop.isvectorized") == Some(1);
    !analyses.loop_of(block).is_some_and(is_taken)
        && !job.reserved.borrow().contains(&block)
        && analyses.is_reachable(block)
}

/// The modelled cycles that the two passes would save in one iteration of a loop.
pub fn saving_in(job: &Job, analyses: &Analyses, of: Loop) -> f32 {
    let passes = [(Pass::Reduce, job.options.no_reduce), (Pass::Pack, job.options.no_pack)]
        .into_iter()
        .filter(|&(_, off)| !off && !job.no_slp);
    let saving = |(pass, _): (Pass, bool)| {
        let mut tried = Set::default();
        let mut search = Search { job, pass, around: Some(of), tried: &mut tried, reporting: false };
        std::iter::from_fn(|| search.next(analyses, of.header()))
            .take(MOST_TRANSFORMS)
            .map(|found| found.replacement().saving(true))
            .sum::<f32>()
    };
    passes.map(saving).fold(0.0, f32::max)
}

/// `print<lanewise-reduce>`
pub fn print_reductions(job: &Job) {
    let analyses = Analyses::new(job.function);
    eprintln!("reductions in '{}':", job.function.name());
    for positions in job.function.blocks().filter(|&block| analyses.is_reachable(block)).map(Positions::of) {
        for tree in Tree::all(&positions).into_iter().filter(|tree| tree.terms() <= MOST_TERMS) {
            let mut graph = Graph::default();
            let classes = tree.classify(&mut BlockLifter::new(&analyses, &mut graph, &positions));
            eprintln!("  %{}: {}", tree.root.name(), Summary { graph: &graph, tree: &tree, classes: &classes });
        }
    }
}

impl Search<'_> {
    fn next(&mut self, analyses: &Analyses, block: Block) -> Option<Found> {
        let positions = if self.pass == Pass::Pack { Positions::through_forks(block) } else { Positions::of(block) };
        // The back end reorders the loads that fill a vector's lanes, even volatile ones.
        if positions.instructions.iter().any(|value| value.is(Opcode::Load) && !value.is_plain_access()) {
            return None;
        }
        if self.pass == Pass::Pack {
            return pack::stretches(&positions).iter().find_map(|stores| self.pack(analyses, &positions, stores));
        }
        Tree::all(&positions)
            .iter()
            .find_map(|tree| self.tried.insert(tree.root).then(|| self.reduce(analyses, &positions, tree))?)
    }

    fn refuse(&self, at: Value, what: &str, refusal: &Refusal) {
        // Most sums and stores have nothing to do with vectors; a remark for each would bury the others.
        if self.reporting && *refusal != Refusal::NoGroup {
            self.job.remark(self.pass, at, None, false, &format!("{what} not vectorized: {refusal}"));
        }
    }

    fn reduce(&self, analyses: &Analyses, positions: &Positions, tree: &Tree) -> Option<Found> {
        let (job, root, mut graph) = (self.job, tree.root, Graph::default());
        if tree.terms() > MOST_TERMS {
            self.refuse(root, "reduction", &Refusal::TooLarge(MOST_TERMS, "terms"));
            return None;
        }
        let mut lifter = BlockLifter::new(analyses, &mut graph, positions);
        let (classes, site) =
            (tree.classify(&mut lifter), Site::new(analyses, positions, positions.get(root)?, Set::default()));
        let (target, ignore_cost, slp_follows) = (&job.target, job.options.ignore_cost, job.in_pipeline);
        let chosen =
            Reducer { lifter: &mut lifter, target, site: &site, tree, around: self.around, ignore_cost, slp_follows }
                .choose(&classes);
        let replacement = chosen.inspect_err(|refusal| self.refuse(root, "reduction", refusal)).ok()?;

        if !ignore_cost && self.around.is_some_and(|around| worth::is_on_recurrence(around, tree)) {
            self.refuse(root, "reduction", &Refusal::OnRecurrence);
            return None;
        }
        let text = format!("vectorized reduction: {}", Summary { graph: &graph, tree, classes: &classes });
        let message = with_notes(text, [].into_iter(), &graph, &replacement.plan);
        Some(Found { graph, at: root, message, change: Change::Reduce(root, replacement) })
    }

    /// Runs of one length are tried together, since they may share their work, and then one by one.
    fn pack(&mut self, analyses: &Analyses, positions: &Positions, stores: &[Value]) -> Option<Found> {
        let (job, mut graph) = (self.job, Graph::default());
        if stores.iter().all(|store| self.tried.contains(store)) {
            return None;
        }
        let mut lifter = BlockLifter::new(analyses, &mut graph, positions);
        let runs = pack::runs(&mut lifter, stores);
        let runs = runs.iter().map(Vec::as_slice).filter(|run| !self.tried.contains(&run[0].instruction));
        let alike = runs.sorted_by_key(|run| std::cmp::Reverse(run.len())).chunk_by(|run| run.len());
        let alike: Vec<Vec<&[Store]>> = alike.into_iter().map(|(_, runs)| runs.collect()).collect();
        let together = alike.iter().map(Vec::as_slice).filter(|runs| runs.len() > 1);
        let (ignore_cost, for_size) = (job.options.ignore_cost, job.is_for_size());
        let mut packer = Packer {
            lifter: &mut lifter,
            target: &job.target,
            around: self.around,
            ignore_cost,
            for_size,
            slp_follows: job.in_pipeline,
        };
        let mut attempts =
            together.chain(alike.iter().flat_map(|runs| runs.chunks(1))).filter(|runs| runs.len() * runs[0].len() > 3);
        let packed = attempts.find_map(|runs| {
            let chosen = packer.choose(runs);
            if runs.len() == 1 || chosen.is_ok() {
                self.tried.extend(runs.concat().iter().map(|store| store.instruction));
            }
            chosen
                .inspect_err(|refusal| {
                    runs.iter().exactly_one().iter().for_each(|run| self.refuse(run[0].instruction, "stores", refusal))
                })
                .ok()
        });
        let Some(packed) = packed else {
            self.tried.extend(stores);
            return None;
        };
        let text = format!("packed {} stores, {} lanes at a time", packed.stores.len(), packed.lanes);
        let message =
            with_notes(text, packed.guarded.then_some("overlap check").into_iter(), &graph, &packed.replacement.plan);
        let first_absent = positions.get(packed.stores[if packed.guarded { 0 } else { packed.stores.len() - 1 }]);
        graph.hide_at_hand(|value| positions.get(value) >= first_absent);
        Some(Found { graph, at: packed.stores[0], message, change: Change::Pack(packed) })
    }
}
