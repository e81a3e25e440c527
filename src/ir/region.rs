//! One lane's work: a loop body without branches, or one of several matching pieces of straight-line code.

use super::{Flags, Graph, Map, NodeId, Op, Set};

#[derive(Clone, Default)]
pub struct Region {
    /// What has a place in the order of memory accesses. All else is computed where it is needed.
    pub body: Vec<Item>,
    /// Whether it is the body of a loop.
    pub repeats: bool,
    pub carried: Vec<Carried>,
    /// If one of these holds, the iteration is left to the scalar loop.
    pub exits: Vec<NodeId>,
    /// The phis of the loop's header, in order. Like `results` and `deferred`, they are evaluated between iterations.
    pub header: Vec<NodeId>,
    /// The values that are used after the loop.
    pub results: Vec<NodeId>,
    /// Stores that are made once, when the vector code is done.
    pub deferred: Vec<NodeId>,
    /// If one of these holds by then, the scalar loop does it all again. Nothing may have been stored.
    pub redo: Vec<NodeId>,
}

#[derive(Clone)]
pub enum Item {
    Access(NodeId),
    Loop(Inner),
}

/// An inner loop. Its body's predicates apply to the lanes that are still in it.
#[derive(Clone)]
pub struct Inner {
    pub counter: NodeId,
    pub entered: NodeId,
    pub carried: Vec<Carried>,
    pub body: Vec<Item>,
    pub repeats: NodeId,
    /// Its [`Op::Last`] nodes.
    pub results: Vec<NodeId>,
    pub expected_trips: f32,
    /// Whether it is proven to end.
    pub is_finite: bool,
}

/// A value that one iteration hands to the next.
#[derive(Clone)]
pub struct Carried {
    pub phi: NodeId,
    pub start: NodeId,
    pub idiom: Idiom,
    pub inputs: Vec<NodeId>,
}

/// How a carried value is updated. The inputs are given in brackets.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Idiom {
    /// [next value]: not understood. If it stays so, it is computed in scalars, lane after lane.
    Serial,
    /// [terms], in any order.
    Reduction(Op, Flags),
    /// [terms], added strictly in order. A term with two factors is added without being rounded.
    OrderedSum,
    /// [value]: the phi is the value of the iteration before.
    Previous,
    /// [predicate, value]: the last value for which the predicate held.
    Latest,
    /// [predicate]: the phi, an [`Op::Tally`], counts the iterations in which the predicate held.
    Tally,
    /// [term]: a reduction whose running value is used.
    Scan(Op),
    /// [predicate, value]: the value replaces the phi if this comparison of the two holds. Its position and then its
    /// companions follow it.
    Extreme(Op),
    /// []: the iteration in which the extreme last changed.
    Position,
    /// [value]: the value in that iteration.
    Companion,
    /// [factor, addend], both invariant: `phi * factor + addend`.
    Affine,
    /// [term]: the phi times this odd number, plus the term. Only the last value is used.
    Polynomial(u64),
}

impl Idiom {
    /// For remarks.
    pub fn name(self) -> &'static str {
        match self {
            Idiom::Serial => "serial statement",
            Idiom::Reduction(..) => "reduction",
            Idiom::OrderedSum => "ordered sum",
            Idiom::Previous => "previous value",
            Idiom::Latest => "last value",
            Idiom::Tally => "conditional counter",
            Idiom::Scan(_) => "scan",
            Idiom::Extreme(_) | Idiom::Position | Idiom::Companion => "position of an extreme",
            Idiom::Affine => "affine recurrence",
            Idiom::Polynomial(_) => "polynomial hash",
        }
    }
}

impl Carried {
    pub fn serial(phi: NodeId, start: NodeId, next: NodeId) -> Carried {
        Carried { phi, start, idiom: Idiom::Serial, inputs: vec![next] }
    }

    fn nodes_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        std::iter::once(&mut self.start).chain(&mut self.inputs)
    }
}

fn visit_items(items: &mut [Item], visit: &mut impl FnMut(&mut NodeId)) {
    for item in items {
        match item {
            Item::Access(node) => visit(node),
            Item::Loop(inner) => {
                visit_items(&mut inner.body, visit);
                let carried = inner.carried.iter_mut().flat_map(Carried::nodes_mut);
                carried.chain([&mut inner.entered, &mut inner.repeats]).chain(&mut inner.results).for_each(&mut *visit);
            }
        }
    }
}

fn visit_loops(items: &mut [Item], visit: &mut impl FnMut(&mut Inner)) {
    for item in items {
        if let Item::Loop(inner) = item {
            visit(inner);
            visit_loops(&mut inner.body, visit);
        }
    }
}

impl Item {
    /// This item and those inside it, in order.
    pub fn descendants(&self) -> Vec<&Item> {
        let inside = if let Item::Loop(inner) = self { &inner.body[..] } else { &[] };
        std::iter::once(self).chain(inside.iter().flat_map(Item::descendants)).collect()
    }

    pub fn access(&self) -> Option<NodeId> {
        if let &Item::Access(node) = self { Some(node) } else { None }
    }
}

impl Region {
    /// Visits every node that the region names.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut NodeId)) {
        visit_items(&mut self.body, &mut visit);
        let carried = self.carried.iter_mut().flat_map(Carried::nodes_mut);
        let after = self.header.iter_mut().chain(&mut self.results).chain(&mut self.deferred).chain(&mut self.redo);
        carried.chain(&mut self.exits).chain(after).for_each(visit);
    }

    pub fn roots(&self) -> Vec<NodeId> {
        let mut roots = Vec::new();
        self.clone().visit(|node| roots.push(*node));
        roots
    }

    /// The nodes whose values the lanes must compute.
    pub fn work(&self) -> Vec<NodeId> {
        Region { header: Vec::new(), results: Vec::new(), deferred: Vec::new(), redo: Vec::new(), ..self.clone() }
            .roots()
    }

    /// All loads and stores, in order.
    pub fn accesses(&self) -> Vec<NodeId> {
        self.body.iter().flat_map(Item::descendants).filter_map(Item::access).collect()
    }

    pub fn stores(&self, graph: &Graph) -> Vec<NodeId> {
        self.accesses().into_iter().filter(|&access| matches!(graph.op(access), Op::Store(_))).collect()
    }

    /// Each inner loop comes before those inside it.
    pub fn inner_loops(&self) -> Vec<&Inner> {
        let items = self.body.iter().flat_map(Item::descendants);
        items.filter_map(|item| if let Item::Loop(inner) = item { Some(inner) } else { None }).collect()
    }

    /// The phis that stay [`Idiom::Serial`], and all on the way from them to their next values.
    pub fn serial_nodes(&self, graph: &Graph) -> Set<NodeId> {
        let serial = self.carried.iter().filter(|carried| carried.idiom == Idiom::Serial);
        let (phis, nexts): (Vec<_>, Vec<_>) = serial.map(|carried| (carried.phi, carried.inputs[0])).unzip();
        graph.dependents(nexts, &phis)
    }

    /// For a loop whose last iteration is left to the scalar code, which computes them.
    pub fn drop_results(&mut self) {
        let results = std::mem::take(&mut self.results);
        self.carried.retain(|carried| !results.contains(&carried.phi) || self.header.contains(&carried.phi));
    }

    /// Changes what the lanes compute, but not what is computed from the carried values afterwards.
    pub fn change_work(&mut self, change: impl FnOnce(&mut Region)) {
        let after = [&mut self.header, &mut self.results, &mut self.deferred, &mut self.redo].map(std::mem::take);
        change(self);
        [self.header, self.results, self.deferred, self.redo] = after;
    }

    pub fn retain_accesses(&mut self, keep: impl Fn(NodeId) -> bool) {
        let retain = |items: &mut Vec<Item>| items.retain(|item| item.access().is_none_or(&keep));
        retain(&mut self.body);
        visit_loops(&mut self.body, &mut |inner| retain(&mut inner.body));
    }

    pub fn visit_inner_loops(&mut self, mut visit: impl FnMut(&mut Inner)) {
        visit_loops(&mut self.body, &mut visit);
    }

    /// Puts `replacements` in, and lets `visit` replace each node after its operands. Loads that are replaced leave the
    /// body.
    pub fn transform(
        &mut self,
        graph: &mut Graph,
        replacements: &Map<NodeId, NodeId>,
        mut visit: impl FnMut(&mut Graph, NodeId) -> Option<NodeId>,
    ) {
        let mut done = Map::default();
        let mut mapped = self.clone();
        mapped.visit(|node| *node = graph.map(*node, replacements, &mut done, &mut visit));
        self.retain_accesses(|access| graph.op(done[&access]) == graph.op(access));
        self.visit(|node| *node = done[node]);
    }

    pub fn rewrite(&mut self, graph: &mut Graph, visit: impl FnMut(&mut Graph, NodeId) -> Option<NodeId>) {
        self.transform(graph, &Map::default(), visit);
    }

    pub fn replace(&mut self, graph: &mut Graph, replacements: &Map<NodeId, NodeId>) {
        if !replacements.is_empty() {
            self.transform(graph, replacements, |_, _| None);
        }
    }

    /// Drops the loads whose values nothing needs.
    pub fn prune(&mut self, graph: &Graph) {
        let mut effects = self.clone();
        effects.retain_accesses(|access| matches!(graph.op(access), Op::Store(_)));
        let needed = graph.variant_cone(effects.roots());
        self.retain_accesses(|access| needed.binary_search(&access).is_ok());
    }
}
