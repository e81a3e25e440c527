//! Finds the conditions that hold up to some iteration and never after it, such as `i < length` or the end of a
//! triangular inner loop. In lanes they are a prefix, which takes one `whilelo` and no comparison.

use crate::analysis::{Algebra, Bounds};
use crate::ir::{Graph, IntPredicate, Map, Op, PredicateExt, Region, Ty};

pub fn find_prefixes(graph: &mut Graph, region: &mut Region, bounds: &Bounds) {
    let (iteration, mut triangular) = (graph.make(Op::Iteration, Ty::I64, &[]), Map::default());
    for inner in region.inner_loops() {
        let Some((first, slope)) = bounds.last.get(&inner.counter).and_then(|last| last.split(iteration)) else {
            continue;
        };
        // A lane repeats while `counter < first - iteration`.
        if slope.constant() == Some(-1)
            && first.atoms().all(|atom| !graph.varies(atom))
            && inner.is_finite
            && graph.op(inner.repeats) != Op::And
        {
            let limit = first.minus(&inner.counter.into()).build(graph);
            triangular.insert(inner.repeats, graph.make(Op::Below, Ty::BOOL, &[limit]));
        }
    }
    region.transform(graph, &triangular, |graph, test| {
        let Op::ICmp(predicate) = graph.op(test) else { return None };
        let [a, b] = graph.matching(test, graph.op(test)).filter(|&[a, _]| graph.ty(a) == Ty::I64)?;
        let (predicate, counter, limit) = if graph.varies(b) { (predicate.swapped(), b, a) } else { (predicate, a, b) };
        let is_counter = !graph.varies(limit) && graph.op(counter) == Op::Induction;
        let ahead = Algebra::default().read(graph, counter).minus(&iteration.into()).constant();
        let ahead = ahead.filter(|ahead| is_counter && (0..1 << 16).contains(ahead))?;
        let limit = match predicate {
            IntPredicate::SLT | IntPredicate::SGE if ahead == 0 => limit,
            IntPredicate::SLT | IntPredicate::SGE => graph.with(Op::SMax, limit, 0),
            IntPredicate::ULT | IntPredicate::UGE => graph.with(Op::UMin, limit, i64::MAX),
            _ => return None,
        };
        let limit = graph.add_constant(limit, -ahead);
        let below = graph.make(Op::Below, Ty::BOOL, &[limit]);
        Some(if matches!(predicate, IntPredicate::SLT | IntPredicate::ULT) { below } else { graph.not(below) })
    });
}
