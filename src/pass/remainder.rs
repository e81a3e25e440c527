//! Finds the pieces that LLVM's vectorizer leaves around a scalar remainder loop.
//!
//! That loop is also where LLVM goes when its own overlap checks fail, so nothing is taken for granted here: the
//! remainder gets checks of its own, and a bound on its count only if every way into it proves one.

use crate::analysis::{Algebra, Poly};
use crate::emit::is_ours;
use crate::ir::{Graph, IntPredicate, NodeId, Op, PredicateExt};
use crate::lift::Values;
use crate::llvm::{Analyses, Block, Loop, Opcode, Value};
use itertools::Itertools;

/// Between a vector loop and its remainder lie its exit, a test and a preheader.
const MOST_BLOCKS_BETWEEN: usize = 4;

fn is_vectorized(of: Loop) -> bool {
    of.property("llvm.loop.isvectorized") == Some(1) && !is_ours(of)
}

fn has_vectors(of: Loop) -> bool {
    of.instructions().any(Value::is_vector)
}

/// The block where the ways into the loop meet.
fn junction(of: Loop) -> Block {
    let only =
        |block: &Block| block.predecessors().exactly_one().ok().filter(|before| before.successors().count() == 1);
    let direct = of.header().predecessors().filter(|&from| !of.contains(from)).count() > 1;
    if direct {
        of.header()
    } else {
        std::iter::successors(Some(of.entering()), only).take(MOST_BLOCKS_BETWEEN).last().expect("one")
    }
}

fn ways_in(of: Loop) -> Vec<Block> {
    junction(of).predecessors().filter(|&from| !of.contains(from)).unique().collect()
}

/// `block`, and the blocks that alone lead to it.
fn chain(block: Block) -> impl Iterator<Item = Block> {
    std::iter::successors(Some(block), |block| block.predecessors().exactly_one().ok()).take(MOST_BLOCKS_BETWEEN)
}

/// The vector loops that run just before this one.
fn vector_loops(analyses: &Analyses, of: Loop) -> Vec<Loop> {
    let loops = ways_in(of).into_iter().flat_map(chain).filter_map(|block| analyses.loop_of(block));
    loops
        .filter(|&other| is_vectorized(other) && other.parent() == of.parent() && has_vectors(other))
        .unique()
        .collect()
}

pub fn is_remainder(analyses: &Analyses, of: Loop) -> bool {
    is_vectorized(of) && !has_vectors(of) && !vector_loops(analyses, of).is_empty()
}

/// The edges that lead past LLVM's vector epilogue, straight to the scalar remainder.
pub struct Bypass {
    epilogue: Block,
    remainder: Block,
    /// Each block that enters the epilogue, with the way into the remainder that has done the same work by then.
    edges: Vec<(Block, Block)>,
}

pub fn bypass_of_epilogue(analyses: &Analyses, of: Loop) -> Option<Bypass> {
    let (loops, ways) = (vector_loops(analyses, of), ways_in(of));
    let bypass = |&epilogue: &Loop| {
        let entry = junction(epilogue);
        let same_work = |from: Block| {
            let idle = |block: &Block| {
                !block.instructions().any(|instruction| instruction.touches_memory() || instruction.is(Opcode::Phi))
            };
            let passed = chain(from).take_while_inclusive(|block| !ways.contains(block) && idle(block));
            Some((from, passed.last().filter(|block| ways.contains(block))?))
        };
        let edges = ways_in(epilogue).into_iter().map(same_work).collect::<Option<Vec<_>>>()?;
        let follows_main = vector_loops(analyses, epilogue).iter().any(|main| loops.contains(main));
        follows_main.then_some(Bypass { epilogue: entry, remainder: junction(of), edges })
    };
    loops.iter().find_map(bypass)
}

impl Bypass {
    /// Leaves the epilogue unreachable.
    pub fn apply(&self) {
        for &(from, like) in &self.edges {
            self.remainder
                .phis()
                .for_each(|phi| phi.add_incoming(from, phi.incoming_from(like).expect("a predecessor")));
            self.epilogue.forget_predecessor(from);
            from.redirect(self.epilogue, self.remainder);
        }
    }
}

/// A bound on the remainder's count, and whether it is proven for every way in or only for some.
pub fn bound(analyses: &Analyses, graph: &mut Graph, of: Loop, trips: NodeId) -> Option<(u64, bool)> {
    let (junction, mut values) = (junction(of), Values { analyses, graph, within: None, known: Default::default() });
    let bounds: Vec<_> = ways_in(of).into_iter().map(|from| bound_from(&mut values, from, junction, trips)).collect();
    log::trace!("remainder bounds {bounds:?}");
    Some((bounds.iter().flatten().copied().max()?, bounds.iter().all(Option::is_some)))
}

fn bound_from(values: &mut Values, from: Block, junction: Block, trips: NodeId) -> Option<u64> {
    let phis: Vec<_> = junction.phis().filter(|phi| phi.ty().is_some()).collect();
    let known: Vec<_> =
        phis.iter().filter_map(|&phi| Some((values.opaque(phi), values.get(phi.incoming_from(from)?)))).collect();
    let mut algebra = Algebra::default();
    let trips = values.graph.substitute(trips, &known);
    let left = algebra.read(values.graph, trips);
    // After the vector loop, `n - (n & -step)` are left.
    for atom in left.atoms() {
        if let Some((count, mask)) = values.graph.with_constant(atom, Op::And)
            && left == algebra.read(values.graph, count).minus(&Poly::from(atom))
            && mask != 0
        {
            let unmasked = values.graph.range_as(count, false).high as u64;
            return Some(!mask & u64::MAX >> unmasked.leading_zeros().min(63));
        }
    }
    // Instead of the vector loop, `n` are left if `n < step`.
    let test =
        from.terminator().condition().filter(|test| test.is(Opcode::ICmp) && from.terminator().is(Opcode::Br))?;
    let taken = from.successors().positions(|to| to == junction).exactly_one().ok()? == 0;
    let predicate = if taken { test.int_predicate() } else { test.int_predicate().inverse() };
    let (count, step) = (test.operand(0), test.operand(1).constant_bits()?);
    let count = values.get(Some(count).filter(|count| count.ty().is_some())?);
    let most = match predicate {
        IntPredicate::ULT => step.checked_sub(1)?,
        IntPredicate::ULE => step,
        _ => return None,
    };
    let readings =
        [algebra.read_as(values.graph, count, Some(false)), algebra.read_as(values.graph, count, Some(true))];
    let offset = readings
        .iter()
        .find_map(|count| left.minus(count).constant())
        .filter(|_| most < 1 << 7 || values.graph.bits(count) > 8 && most < 1 << 15)?;
    most.checked_add(offset.try_into().ok()?)
}
