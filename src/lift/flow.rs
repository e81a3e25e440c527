//! One iteration of a loop as an acyclic graph, in which an inner loop is a single step.

use super::values::meaning;
use crate::ir::{Map, Set};
use crate::llvm::{Analyses, Block, Loop, Opcode};
use crate::refusal::Refusal;

/// A block that we cannot vectorize is left to the scalar loop if at most this share of the iterations runs it.
const RARE: f32 = 0.07;

pub struct Step {
    /// The block, or the inner loop's header.
    pub block: Block,
    pub inner: Option<Loop>,
    /// The steps that may come next.
    pub next: Vec<usize>,
    /// An earlier step that runs in just the same iterations.
    pub same_as: Option<usize>,
    /// The share of the iterations that is expected to run it.
    pub share: f32,
}

pub struct Flow {
    /// Each step comes before those that it leads to.
    pub steps: Vec<Step>,
    /// Whether some blocks are left out as rare.
    pub has_rare_path: bool,
}

struct Walk<'a> {
    analyses: &'a Analyses,
    of: Loop,
}

impl Walk<'_> {
    fn inner(&self, block: Block) -> Option<Loop> {
        self.analyses.loop_of(block).filter(|&inner| inner != self.of)
    }

    /// Where control may go after the step that starts at `block`, each place once.
    fn targets(&self, block: Block) -> Vec<Block> {
        use itertools::Itertools;
        match self.inner(block) {
            Some(inner) => inner
                .blocks()
                .iter()
                .flat_map(|from| from.successors())
                .filter(|&to| !inner.contains(to))
                .unique()
                .collect(),
            None => block.successors().unique().collect(),
        }
    }

    fn onward(&self, block: Block) -> Vec<Block> {
        self.targets(block).into_iter().filter(|&to| self.of.contains(to) && to != self.of.header()).collect()
    }

    fn postorder(&self, block: Block, seen: &mut Set<Block>, order: &mut Vec<Block>) {
        if seen.insert(block) {
            self.onward(block).into_iter().rev().for_each(|next| self.postorder(next, seen, order));
            order.push(block);
        }
    }

    fn check(&self, block: Block) -> Result<(), Refusal> {
        let end = block.terminator();
        if !(end.is(Opcode::Br) || end.is(Opcode::Switch)) || end.condition().is_some_and(|value| value.ty().is_none())
        {
            return Err(if end.is(Opcode::Invoke) {
                Refusal::Call("a function that may throw".into())
            } else {
                Refusal::ControlFlow
            });
        }
        block
            .instructions()
            .filter(|&instruction| instruction != end)
            .try_for_each(|instruction| meaning(instruction).map(drop))
    }
}

impl Flow {
    /// With `outermost`, the ways out of the loop do not count: the lanes run only iterations that stay.
    pub fn of(analyses: &Analyses, of: Loop, outermost: bool) -> Result<Flow, Refusal> {
        let walk = Walk { analyses, of };
        let latch = of.latch().filter(|&latch| walk.inner(latch).is_none()).ok_or(Refusal::ControlFlow)?;
        walk.check(of.header()).and(walk.check(latch))?;
        let mut order = Vec::new();
        walk.postorder(of.header(), &mut Set::default(), &mut order);
        order.reverse();

        let mut shares = Map::from_iter([(of.header(), 1.0)]);
        let (mut kept, mut passed, mut rare) = (Vec::new(), Set::default(), None);
        for &block in &order {
            passed.insert(block);
            let onward = walk.onward(block);
            if onward.iter().any(|next| passed.contains(next)) {
                return Err(Refusal::ControlFlow);
            }
            let Some(&share) = shares.get(&block) else { continue };
            match walk.inner(block).map_or_else(|| walk.check(block), |_| Ok(())) {
                Err(refusal) if outermost && share <= RARE => rare = Some(refusal),
                Err(refusal) => return Err(refusal),
                Ok(()) => {
                    kept.push(block);
                    let even = onward.len() == 1 || walk.inner(block).is_some();
                    for &next in &onward {
                        let odds =
                            if even { 1.0 / onward.len() as f32 } else { analyses.edge_probability(block, next) };
                        *shares.entry(next).or_default() += share * odds;
                    }
                }
            }
        }
        if let Some(refusal) = rare.clone() {
            let mut returning = Set::default();
            for &block in kept.iter().rev() {
                if block == latch || walk.onward(block).iter().any(|next| returning.contains(next)) {
                    returning.insert(block);
                }
            }
            kept.retain(|block| returning.contains(block));
            if kept.is_empty() {
                return Err(refusal);
            }
        }

        let numbers: Map<Block, usize> = kept.iter().copied().zip(0..).collect();
        let step = |&block: &Block| {
            let next = walk.onward(block).iter().filter_map(|next| numbers.get(next).copied()).collect();
            Step { block, inner: walk.inner(block), next, same_as: None, share: shares[&block] }
        };
        let mut steps: Vec<_> = kept.iter().map(step).collect();
        let leaves = |step: &Step| !outermost && walk.targets(step.block).iter().any(|&to| !of.contains(to));
        let leaving: Vec<_> = steps.iter().map(leaves).collect();
        pair_equivalent(&mut steps, &leaving);
        Ok(Flow { steps, has_rare_path: rare.is_some() })
    }
}

/// Two steps run in the same iterations if one dominates the other and is post-dominated by it.
fn pair_equivalent(steps: &mut [Step], leaving: &[bool]) {
    let end = steps.len();
    let meet = |tree: &[usize], mut a: usize, mut b: usize, upward: bool| {
        while a != b {
            let farther = if (a > b) == upward { &mut a } else { &mut b };
            *farther = tree[*farther];
        }
        a
    };
    let (mut before, mut after) = (vec![usize::MAX; end], vec![end; end]);
    for (from, step) in steps.iter().enumerate() {
        for &to in &step.next {
            before[to] = if before[to] == usize::MAX { from } else { meet(&before, before[to], from, true) };
        }
    }
    for (from, step) in steps.iter().enumerate().rev().filter(|&(from, _)| !leaving[from]) {
        after[from] = step.next.iter().copied().reduce(|a, b| meet(&after, a, b, false)).unwrap_or(end);
    }
    for (number, step) in steps.iter_mut().enumerate().skip(1) {
        step.same_as = Some(before[number]).filter(|&dominator| after[dominator] == number);
    }
}
