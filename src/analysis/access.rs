//! Where the lanes of an access go, and which accesses touch the fields of one structure.

use crate::ir::{Graph, Mem, NodeId, Op, Ty};
use crate::llvm::Analyses;

/// The form of an address that `canonicalize_addresses` has seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Address {
    Uniform,
    /// `base + offset + stride * iteration`, where the base is uniform.
    Strided {
        base: NodeId,
        offset: i64,
        stride: i64,
    },
    /// `start + size * tally`: the active lanes are neighbours in memory.
    Packed {
        start: NodeId,
        tally: NodeId,
    },
    /// One known address for each lane.
    Listed,
    Scattered,
}

pub fn is_store(graph: &Graph, access: NodeId) -> bool {
    matches!(graph.op(access), Op::Store(_))
}

/// The type that is loaded or stored.
pub fn stored_type(graph: &Graph, access: NodeId) -> Ty {
    graph.ty(if is_store(graph, access) { graph.arg(access, 2) } else { access })
}

pub fn base_and_offset(graph: &Graph, address: NodeId) -> (NodeId, i64) {
    graph.with_constant(address, Op::Offset(1)).map_or((address, 0), |(base, offset)| (base, offset as i64))
}

impl Address {
    pub fn of(graph: &Graph, access: NodeId) -> Address {
        let address = graph.arg(access, 0);
        if !graph.varies(address) {
            return Address::Uniform;
        }
        if graph.op(address) == Op::PerLane {
            return Address::Listed;
        }
        let Some([start, step, counter]) = graph.matching(address, Op::Induction) else { return Address::Scattered };
        let (base, offset) = base_and_offset(graph, start);
        let moderate = |bytes: i64| bytes.unsigned_abs() < 1 << 40;
        match (graph.op(counter), graph.signed_constant(step)) {
            _ if graph.varies(start) || !moderate(offset) => Address::Scattered,
            (Op::Iteration, Some(stride)) if stride != 0 && moderate(stride) => {
                Address::Strided { base, offset, stride }
            }
            (Op::Tally(_), Some(stride)) if stride == stored_type(graph, access).bytes() => {
                Address::Packed { start, tally: counter }
            }
            _ => Address::Scattered,
        }
    }
}

/// Loads, or stores, that are made together: one access, or distinct fields of one strided structure under one
/// predicate.
#[derive(Clone)]
pub struct Group {
    pub members: Vec<NodeId>,
}

impl Group {
    pub fn of(access: NodeId) -> Group {
        Group { members: vec![access] }
    }

    /// The bytes of each member, counted from the base.
    pub fn fields(&self, graph: &Graph) -> Vec<(NodeId, std::ops::Range<i64>)> {
        let field = |&member: &NodeId| {
            let offset = if let Address::Strided { offset, .. } = Address::of(graph, member) { offset } else { 0 };
            (member, offset..offset + stored_type(graph, member).bytes())
        };
        self.members.iter().map(field).collect()
    }

    /// From the first byte of a field to the last.
    pub fn extent(&self, graph: &Graph) -> std::ops::Range<i64> {
        let fields = self.fields(graph).into_iter().map(|(_, bytes)| bytes);
        fields.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).expect("a member")
    }

    pub fn admits(&self, graph: &Graph, access: NodeId) -> bool {
        let first = self.members[0];
        let (Address::Strided { base, stride, .. }, Address::Strided { base: other, stride: other_stride, offset }) =
            (Address::of(graph, first), Address::of(graph, access))
        else {
            return false;
        };
        if (base, stride, is_store(graph, first), graph.arg(first, 1))
            != (other, other_stride, is_store(graph, access), graph.arg(access, 1))
        {
            return false;
        }
        let (extent, end) = (self.extent(graph), offset + stored_type(graph, access).bytes());
        extent.end.max(end) - extent.start.min(offset) <= stride.abs()
            && self.fields(graph).iter().all(|(_, field)| field.end <= offset || end <= field.start)
    }

    /// Groups the accesses that are next to each other.
    pub fn runs(graph: &Graph, accesses: impl IntoIterator<Item = NodeId>) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for access in accesses {
            match groups.last_mut() {
                Some(group) if group.admits(graph, access) => group.members.push(access),
                _ => groups.push(Group::of(access)),
            }
        }
        groups
    }

    /// What holds for all members.
    pub fn mem(&self, graph: &Graph) -> Mem {
        let mems = || self.members.iter().map(|&member| graph.mem(member));
        Mem {
            alignment: mems().map(|mem| mem.alignment).min().expect("a member"),
            origins: mems().flat_map(|mem| mem.origins.clone()).collect(),
            certain: mems().all(|mem| mem.certain),
            order: mems().find_map(|mem| mem.order),
            anchor: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Aliasing<'a> {
    pub analyses: &'a Analyses,
    /// Whether alias scopes hold across iterations.
    pub scoped: bool,
    /// Whether the source promises that the iterations are independent.
    pub parallel: bool,
}

impl Aliasing<'_> {
    /// Whether the order of two accesses may matter, in any iterations.
    pub fn conflict(self, graph: &Graph, a: NodeId, b: NodeId) -> bool {
        (is_store(graph, a) || is_store(graph, b))
            && itertools::iproduct!(&graph.mem(a).origins, &graph.mem(b).origins)
                .any(|(&a, &b)| self.analyses.may_ever_alias(a, b, self.scoped))
    }
}
