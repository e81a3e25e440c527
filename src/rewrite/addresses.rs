//! Brings addresses into the forms that [`crate::analysis::Address`] tells apart.

use crate::analysis::{Algebra, Poly, is_counter, root_of, stored_type};
use crate::ir::{Graph, IntPredicate, Map, NodeId, Op, Region, Ty};

/// `(base, step, counter)` of an address in which one counter is all that differs between the lanes.
fn line(graph: &Graph, address: &Poly) -> Option<(Poly, Poly, NodeId)> {
    let counter = address.atoms().find(|&atom| graph.varies(atom)).filter(|&atom| is_counter(graph, atom))?;
    let (base, step) = address.split(counter)?;
    let uniform = base.atoms().chain(step.atoms()).all(|atom| !graph.varies(atom));
    uniform.then_some((base, step, counter))
}

/// What must not wrap for that is added to the assumptions of `algebra`.
pub fn canonicalize_addresses(graph: &mut Graph, region: &mut Region, algebra: &mut Algebra) {
    let mut scattered = Map::default();
    region.rewrite(graph, |graph, access| {
        if !matches!(graph.op(access), Op::Load(_) | Op::Store(_)) {
            return None;
        }
        let mut args = graph.owned_args(access);
        let root = root_of(graph, args[0]);
        let trial = Algebra::assuming().read(graph, args[0]);
        args[0] = if graph.varies(root) {
            return None;
        } else if line(graph, &trial).is_some() {
            let address = algebra.read(graph, args[0]);
            let (base, step, counter) = line(graph, &address)?;
            let (start, step) = (base.build_address(graph, root), step.build(graph));
            graph.make(Op::Induction, Ty::PTR, &[start, step, counter])
        } else if trial.atoms().all(|atom| !graph.varies(atom)) {
            algebra.read(graph, args[0]).build_address(graph, root)
        } else {
            // Fields of one structure share their index.
            let exact = Algebra::default().read(graph, args[0]);
            let own = (args[0], exact.constant_term());
            let (first, offset) = *scattered.entry((exact.variable_part(), args[1], root)).or_insert(own);
            let address = graph.offset_by(first, own.1.wrapping_sub(offset));
            uniform_offsets_first(graph, address)
        };
        Some(graph.remake(access, &args))
    });
}

/// Gives a gather one scalar base.
fn uniform_offsets_first(graph: &mut Graph, address: NodeId) -> NodeId {
    let (mut base, mut offsets) = (address, Vec::new());
    while let Op::Offset(scale) = graph.op(base) {
        offsets.push((graph.arg(base, 1), scale as i64));
        base = graph.arg(base, 0);
    }
    offsets.sort_by_key(|&(index, _)| graph.varies(index));
    offsets.into_iter().fold(base, |address, (index, scale)| graph.offset(address, index, scale))
}

/// Takes the run-time strides that count elements, or pairs of them, to be one. Returns the conditions under which
/// that is wrong.
pub fn assume_unit_strides(graph: &mut Graph, region: &mut Region) -> Vec<NodeId> {
    let (mut ones, mut wrong) = (Map::default(), Vec::new());
    let addresses =
        region.accesses().into_iter().map(|access| (access, Algebra::assuming().read(graph, graph.arg(access, 0))));
    let addresses: Vec<_> = addresses.collect();
    for &(access, ref address) in &addresses {
        let Some((mut stride, bytes)) = line(graph, address).and_then(|(_, step, _)| step.single()) else { continue };
        // Where an inner loop or its unrolled copies walk along the elements, this is the length of a row.
        let is_row = |atom: NodeId| {
            let step = address.split(atom).and_then(|(_, step)| step.constant());
            matches!(graph.op(atom), Op::Counter(_)) && step.is_some()
        };
        let is_beyond = |(_, other): &(_, Poly)| {
            other.minus(address).constant().is_some_and(|distance| distance.unsigned_abs() >= bytes.unsigned_abs())
        };
        if address.atoms().any(is_row) || addresses.iter().any(is_beyond) {
            continue;
        }
        while matches!(graph.op(stride), Op::ZExt | Op::SExt) {
            stride = graph.arg(stride, 0);
        }
        let may_be_one =
            graph.is_invariant(stride) && graph.ty(stride).is_int() && graph.range_as(stride, false).low <= 1;
        if may_be_one
            && [1, 2].map(|count| count * stored_type(graph, access).bytes()).contains(&bytes.abs())
            && !ones.contains_key(&stride)
        {
            ones.insert(stride, graph.int_like(stride, 1));
            wrong.push(graph.compare_with(IntPredicate::NE, stride, 1));
        }
    }
    region.replace(graph, &ones);
    wrong
}
