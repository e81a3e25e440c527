//! Tells from an exit's condition in which iteration it first holds.
//!
//! LLVM's scalar evolution cannot answer here: a bound may have been in memory, and the count may start in the middle
//! of the scalar loop.

use super::{Algebra, Poly};
use crate::ir::{Graph, Inner, IntPredicate, NodeId, Op, PredicateExt, Range};

pub struct Count {
    /// The number of iterations before the one in which the condition holds.
    pub last: NodeId,
    /// If this holds, the count is wrong.
    pub wrong: NodeId,
}

pub struct Counting<'a> {
    pub algebra: &'a mut Algebra,
    pub counter: NodeId,
    /// Whether the condition is known to hold in some iteration.
    pub certain: bool,
}

impl Counting<'_> {
    /// `(first, step)` of a value that moves by a constant.
    fn line(&mut self, graph: &mut Graph, node: NodeId) -> Option<(Poly, i64)> {
        let value = self.algebra.read(graph, node);
        self.line_of(graph, &value, graph.bits(node))
    }

    fn line_of(&self, graph: &Graph, value: &Poly, bits: u32) -> Option<(Poly, i64)> {
        let (base, step) = value.split(self.counter)?;
        let outer = |atom| graph.is_invariant(atom) || super::is_counter(graph, atom) && atom < self.counter;
        let unused = 64 - bits;
        base.atoms().all(outer).then_some(())?;
        Some((base, step.constant()? << unused >> unused))
    }

    pub fn count(&mut self, graph: &mut Graph, condition: NodeId) -> Option<Count> {
        if graph.is_invariant(condition) {
            let (now, never) = (graph.index(0), graph.index(i64::MAX));
            return Some(Count { last: graph.select(condition, now, never), wrong: graph.bool(false) });
        }
        let Op::ICmp(predicate) = graph.op(condition) else { return None };
        let [a, b] = graph.matching(condition, Op::ICmp(predicate)).filter(|&[a, _]| graph.bits(a) <= 64)?;
        match predicate {
            IntPredicate::EQ => self.until_equal(graph, a, b),
            IntPredicate::NE => None,
            _ if self.line(graph, b)?.1 == 0 => self.until_past(graph, predicate, a, b),
            _ if self.line(graph, a)?.1 == 0 => self.until_past(graph, predicate.swapped(), b, a),
            _ => self.until_crossed(graph, predicate, a, b),
        }
    }

    fn until_equal(&mut self, graph: &mut Graph, a: NodeId, b: NodeId) -> Option<Count> {
        // A test of the low bits, as for alignment, is an equation in fewer bits.
        let masked = graph
            .with_constant(a, Op::And)
            .filter(|&(_, mask)| mask.wrapping_add(1).is_power_of_two() && graph.is_zero(b));
        let (a, bits) = masked.map_or((a, graph.bits(a)), |(value, mask)| (value, mask.count_ones()));
        let gap = self.algebra.read(graph, a).minus(&self.algebra.read(graph, b));
        let (gap, step) =
            self.line_of(graph, &gap, graph.bits(a)).filter(|&(_, step)| step != 0 && step != i64::MIN)?;
        let mut distance = gap.scaled(-step.signum()).build(graph);
        if bits < 64 {
            distance = graph.with(Op::And, distance, (1 << bits) - 1);
        }
        let rest = graph.with(Op::URem, distance, step.abs());
        let divides = step.abs() == 1 || self.certain && (bits == 64 || step.unsigned_abs().is_power_of_two());
        let wrong = if divides { graph.bool(false) } else { graph.compare_with(IntPredicate::NE, rest, 0) };
        Some(Count { last: graph.with(Op::UDiv, distance, step.abs()), wrong })
    }

    fn until_past(
        &mut self,
        graph: &mut Graph,
        predicate: IntPredicate,
        value: NodeId,
        bound: NodeId,
    ) -> Option<Count> {
        use IntPredicate::*;
        let (bits, signed) = (graph.bits(value), matches!(predicate, SLT | SLE | SGT | SGE));
        let (upward, strict) = (matches!(predicate, SGT | SGE | UGT | UGE), matches!(predicate, SLT | SGT | ULT | UGT));
        let (first, step) = self.line(graph, value).filter(|&(_, step)| step != 0 && (step > 0) == upward)?;
        let size = step.checked_abs()?;
        let first = first.build(graph);
        let first = graph.resize(first, bits, false);
        let bound = graph.as_int(bound);

        let farther = [[Op::UMin, Op::UMax], [Op::SMin, Op::SMax]][usize::from(signed)][usize::from(upward)];
        // Less than a step past the bound, the rounded distance is zero without help.
        let [from, to] = [first, bound].map(|node| graph.range_as(node, signed));
        let near = !strict
            && bits == 64
            && to.within(Range::all(62, true))
            && i128::from(size) > if upward { from.high - to.low } else { to.high - from.low };
        let end = if near { bound } else { graph.binary(farther, bound, first) };
        let distance = if upward { graph.sub(end, first) } else { graph.sub(first, end) };
        let distance = graph.resize(distance, 64, false);
        let whole = graph.with(Op::UDiv, distance, size);
        let last = if strict {
            let at_once = graph.compare(predicate, first, bound);
            let (none, more) = (graph.index(0), graph.add_constant(whole, 1));
            graph.select(at_once, none, more)
        } else if size == 1 || near || graph.range_as(distance, false).high <= i64::MAX.into() {
            let rounded = graph.add_constant(distance, size - 1);
            graph.with(Op::UDiv, rounded, size)
        } else {
            let rest = graph.with(Op::URem, distance, size);
            let rest = graph.with(Op::UMin, rest, 1);
            graph.add(whole, rest)
        };

        // A value that steps over the end of its type never gets past the bound.
        let (all, overshoot) = (Range::all(bits, signed), i128::from(size) - i128::from(!strict));
        let limit = if upward { all.high - overshoot } else { all.low + overshoot };
        let beyond = [[ULT, UGT], [SLT, SGT]][usize::from(signed)][usize::from(upward)];
        let wrong = graph.compare_with(beyond, bound, limit as i64);
        Some(Count {
            last,
            wrong: if self.certain && never_wraps(graph, value, signed) { graph.bool(false) } else { wrong },
        })
    }

    /// Two values that move toward each other, as in a reversal. Halfway between them neither can wrap.
    fn until_crossed(&mut self, graph: &mut Graph, predicate: IntPredicate, a: NodeId, b: NodeId) -> Option<Count> {
        use IntPredicate::*;
        if matches!(predicate, SLT | SLE | ULT | ULE) {
            return self.until_crossed(graph, predicate.swapped(), b, a);
        }
        let ((low, up), (high, down)) = (self.line(graph, a)?, self.line(graph, b)?);
        let closing =
            up.checked_sub(down).filter(|&closing| up > 0 && down < 0 && closing < 1 << 16 && graph.bits(a) == 64)?;
        let [low, high] = [low, high].map(|value| value.build(graph));
        let (at_once, distance) = (graph.compare(predicate, low, high), graph.sub(high, low));
        let rounded = graph.add_constant(distance, closing - i64::from(matches!(predicate, SGE | UGE)));
        let (none, some) = (graph.index(0), graph.with(Op::UDiv, rounded, closing));
        let margin = if matches!(predicate, SGE | SGT) { 0 } else { closing };
        let ends = [low, high].map(|end| {
            let end = graph.add_constant(end, -margin);
            graph.compare_with(UGT, end, 1 << 62)
        });
        Some(Count { last: graph.select(at_once, none, some), wrong: graph.any_of(ends) })
    }
}

/// The number of an inner loop's last iteration; of the latest that it can be, if it has several conditions.
pub fn last_iteration(graph: &mut Graph, inner: &Inner) -> Option<Poly> {
    let conditions = graph.flatten(inner.repeats, Op::And);
    conditions.iter().find_map(|&condition| {
        let (leaves, mut algebra) = (graph.not(condition), Algebra::default());
        let certain = inner.is_finite && conditions.len() == 1;
        let count = Counting { algebra: &mut algebra, counter: inner.counter, certain }.count(graph, leaves)?;
        graph.is_zero(count.wrong).then(|| algebra.read(graph, count.last))
    })
}

/// Whether the IR's flags say that `value` is poison once it has wrapped.
fn never_wraps(graph: &Graph, value: NodeId, signed: bool) -> bool {
    let flagged = graph.flags(value).has(crate::ir::Flags::no_wrap(signed));
    match graph.op(value) {
        // An object never reaches the end of the address space.
        _ if !graph.ty(value).is_int() => true,
        Op::Induction => flagged,
        Op::Add | Op::Or => {
            flagged && graph.args(value).iter().all(|&arg| graph.is_invariant(arg) || never_wraps(graph, arg, signed))
        }
        _ => false,
    }
}

/// The largest count of a loop that runs to a minimum with a constant distance from its start. This is a hint: wrapping
/// is ignored.
pub fn strip_length(graph: &mut Graph, trips: NodeId) -> Option<u64> {
    fn upper(graph: &mut Graph, algebra: &mut Algebra, count: &Poly, depth: u32, limited: &mut bool) -> Option<i64> {
        if count.constant().is_some() || depth == 0 {
            return count.constant();
        }
        let (atom, (op, operands)) = count.atoms().find_map(|atom| {
            let node = if matches!(graph.op(atom), Op::ZExt | Op::SExt) { graph.arg(atom, 0) } else { atom };
            matches!(graph.op(node), Op::SMin | Op::UMin | Op::SMax | Op::UMax)
                .then(|| (atom, (graph.op(node), graph.owned_args(node))))
        })?;
        let (rest, _) = count.split(atom).filter(|(_, factor)| *factor == 1.into())?;
        let is_minimum = matches!(op, Op::SMin | Op::UMin);
        *limited |= is_minimum;
        let [a, b] = [0, 1].map(|index| {
            let count = rest.plus(&algebra.read(graph, operands[index]));
            upper(graph, algebra, &count, depth - 1, limited)
        });
        if is_minimum { a.into_iter().chain(b).min() } else { Some(a?.max(b?)) }
    }
    let (mut algebra, mut limited) = (Algebra::default(), false);
    let count = algebra.read(graph, trips);
    upper(graph, &mut algebra, &count, 3, &mut limited)?.try_into().ok().filter(|_| limited)
}
