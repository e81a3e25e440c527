//! Lifts a loop, with those inside it, into a region: branches become predicates, and phis become selects.

use super::flow::Flow;
use super::merge::common_exit;
use super::values::{Context, Meaning, Values, meaning};
use crate::ir::{Carried, Graph, Inner, IntPredicate, Item, Map, NodeId, Op, Range, Region, Ty};
use crate::llvm::{Analyses, Block, Loop, Opcode, Value};
use crate::refusal::Refusal;
use indexmap::IndexMap;

const MOST_INSTRUCTIONS: usize = 2000;
const MOST_LEVELS: usize = 4;
/// For an inner loop of which nothing is known.
const USUAL_INNER_TRIPS: u64 = 12;

/// Where the vector code takes over from the scalar loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Preheader,
    /// Before each scalar iteration.
    Header,
}

#[derive(Clone, Copy)]
pub struct Exit {
    edge: (Block, Block),
    pub at_latch: bool,
    /// How many stores of its iteration come before it.
    pub stores: usize,
}

#[derive(Clone)]
pub struct LiftedLoop {
    pub region: Region,
    /// The LLVM values of the region's results.
    pub live_outs: Vec<Value>,
    /// What each phi of the header enters the loop with.
    pub firsts: Map<NodeId, NodeId>,
    /// For each of the region's exits.
    pub exits: Vec<Exit>,
    /// For a start at the header, the block that all exits lead to. The region's results are then what its phis get
    /// after a whole iteration, and then what they get by each exit.
    pub merge: Option<Block>,
    pub exits_at_latch_only: bool,
    pub has_rare_path: bool,
    /// Whether alias scopes hold across iterations.
    pub scoped: bool,
    /// The scalar code's operations, and how often each runs in an iteration.
    pub operations: Vec<(NodeId, f32)>,
    /// Its branches an iteration: all, and those that pick a way through the body.
    pub branches: f32,
    pub forks: f32,
}

struct Lifter<'a> {
    values: Values<'a>,
    lifted: LiftedLoop,
    level: usize,
    /// How often the loop in hand starts an iteration, for one of the outermost.
    frequency: f32,
}

/// The predicates of the edges, by their two ends.
type Edges = IndexMap<(Block, Block), NodeId>;

pub fn lift_loop(analyses: &Analyses, graph: &mut Graph, of: Loop, entry: Entry) -> Result<LiftedLoop, Refusal> {
    if of.instructions().nth(MOST_INSTRUCTIONS).is_some() {
        return Err(Refusal::TooLarge(MOST_INSTRUCTIONS, "instructions"));
    }
    let flow = Flow::of(analyses, of, true)?;
    let latch = of.latch().expect("the flow has one");
    let is_scope = |instruction: Value| instruction.callee().is_some_and(|name| name.ends_with("scope.decl"));
    let lifted = LiftedLoop {
        region: Region { repeats: true, ..Region::default() },
        live_outs: Vec::new(),
        firsts: Map::default(),
        exits: Vec::new(),
        merge: None,
        exits_at_latch_only: true,
        has_rare_path: flow.has_rare_path,
        scoped: !of.instructions().any(is_scope),
        operations: Vec::new(),
        branches: 0.0,
        forks: 0.0,
    };
    let mut lifter = Lifter {
        values: Values { analyses, graph, within: Some(of), known: Map::default() },
        lifted,
        level: 0,
        frequency: 1.0,
    };
    let iteration = lifter.values.graph.make(Op::Iteration, Ty::I64, &[]);
    lifter.bound(iteration, of);
    let (body, mut carried, _) = lifter.iteration(of, &flow, entry)?;

    let Lifter { mut values, mut lifted, .. } = lifter;
    lifted.region.header = carried.iter().map(|carried| carried.phi).collect();
    let first = |phi: Value| values.get(phi.incoming_from(of.entering()).expect("a predecessor"));
    lifted.firsts = lifted.region.header.iter().copied().zip(of.header().phis().map(first)).collect();
    let leaves = |&block: &Block| block.successors().filter(|&to| !of.contains(to)).count();
    lifted.exits_at_latch_only =
        !flow.has_rare_path && leaves(&latch) == 1 && of.blocks().iter().map(leaves).sum::<usize>() == 1;
    let edges: Vec<_> = lifted.exits.iter().map(|exit| exit.edge).collect();
    let merge = (entry == Entry::Header && !flow.has_rare_path).then(|| common_exit(&mut values, &edges)).flatten();
    if lifted.exits_at_latch_only && entry == Entry::Preheader {
        lifted.live_outs = used_outside(of);
    }
    let live_outs = match &merge {
        Some((_, by_edge)) => by_edge[by_edge.len() - 1].clone(),
        None => lifted.live_outs.iter().map(|&live_out| values.get(live_out)).collect(),
    };
    // Every result becomes the value that some phi would have in one more iteration.
    for value in live_outs {
        let phi = carried.iter().find(|carried| carried.inputs[0] == value).map(|carried| carried.phi);
        lifted.region.results.push(phi.unwrap_or_else(|| {
            let ty = values.graph.ty(value);
            let phi = values.graph.fresh(Op::Phi, ty);
            carried.push(Carried::serial(phi, values.graph.int(ty, 0), value));
            phi
        }));
    }
    if let Some((block, by_edge)) = merge {
        lifted.region.results.extend(by_edge.concat());
        lifted.merge = Some(block);
    }
    (lifted.region.body, lifted.region.carried) = (body, carried);
    Ok(lifted)
}

fn used_outside(of: Loop) -> Vec<Value> {
    of.instructions().filter(|instruction| instruction.users().any(|user| !of.defines(user))).collect()
}

impl Lifter<'_> {
    fn bound(&mut self, counter: NodeId, of: Loop) {
        // No loop gets this far in a lifetime.
        let trips = self.values.analyses.max_trips(of).unwrap_or(1 << 60);
        self.values.graph.refine(counter, Range::new(0, trips - 1));
    }

    /// Lifts one iteration. Returns its body, its phis and the predicates of its edges.
    fn iteration(&mut self, of: Loop, flow: &Flow, entry: Entry) -> Result<(Vec<Item>, Vec<Carried>, Edges), Refusal> {
        let (header, latch) = (of.header(), of.latch().expect("the flow has one"));
        let mut phis = Vec::new();
        for phi in header.phis() {
            let [first, next] = [of.entering(), latch].map(|from| phi.incoming_from(from).expect("a predecessor"));
            let start = if entry == Entry::Preheader { self.values.get(first) } else { self.values.opaque(phi) };
            phis.push((phi, self.values.graph.fresh(Op::Phi, self.values.graph.ty(start)), start, next));
        }
        self.values.known.extend(phis.iter().map(|&(phi, node, ..)| (phi, node)));

        let (mut body, mut edges, mut predicates) = (Vec::new(), Edges::default(), Vec::<NodeId>::new());
        for step in &flow.steps {
            let predicate = match step.same_as {
                Some(earlier) => predicates[earlier],
                None if step.block == header => self.values.graph.bool(true),
                None => self
                    .values
                    .graph
                    .any_of(edges.iter().filter(|((_, to), _)| *to == step.block).map(|(_, &edge)| edge)),
            };
            predicates.push(predicate);
            let ways = match step.inner {
                Some(inner) => self.inner_loop(inner, predicate, step.share, &mut body)?,
                None => self.block(step.block, step.block != header, predicate, step.share, &edges, &mut body)?,
            };
            let stays = |to: Block| to == header || step.next.iter().any(|&next| flow.steps[next].block == to);
            let staying = ways.keys().filter(|&&(_, to)| stays(to)).count();
            self.lifted.forks += if step.next.len() > 1 { self.frequency * step.share } else { 0.0 };
            for ((from, to), condition) in ways {
                let graph = &mut *self.values.graph;
                match (self.level, stays(to)) {
                    (0, false) => {
                        let stores = body
                            .iter()
                            .filter_map(Item::access)
                            .filter(|&access| matches!(graph.op(access), Op::Store(_)))
                            .count();
                        self.lifted.exits.push(Exit { edge: (from, to), at_latch: from == latch, stores });
                        self.lifted.region.exits.push(graph.and(predicate, condition));
                    }
                    (0, true) if staying == 1 => drop(edges.insert((from, to), predicate)),
                    _ => drop(edges.insert((from, to), graph.and(predicate, condition))),
                }
            }
        }
        let carried =
            phis.into_iter().map(|(_, node, start, next)| Carried::serial(node, start, self.values.get(next)));
        Ok((body, carried.collect(), edges))
    }

    /// Returns the conditions of the edges that leave the block.
    fn block(
        &mut self,
        block: Block,
        joins: bool,
        predicate: NodeId,
        share: f32,
        edges: &Edges,
        body: &mut Vec<Item>,
    ) -> Result<Edges, Refusal> {
        let certain = self.level == 0 && self.values.graph.is_true(predicate) && self.lifted.region.exits.is_empty();
        let end = block.terminator();
        for instruction in block.instructions().filter(|&instruction| instruction != end) {
            match meaning(instruction)? {
                Meaning::Phi if joins => self.join(instruction, block, edges),
                Meaning::Phi | Meaning::Nothing => {}
                meaning => {
                    let node = self.values.lift(
                        instruction,
                        &meaning,
                        Context { predicate, certain, level: self.level as u32 },
                    )?;
                    self.lifted.operations.push((node, self.frequency * share));
                    if matches!(meaning, Meaning::Load | Meaning::Store) {
                        body.push(Item::Access(node));
                    }
                }
            }
        }
        let targets: Vec<_> = block.successors().collect();
        let Some(selector) = end.condition().map(|selector| self.values.get(selector)) else {
            return Ok(Edges::from_iter([((block, targets[0]), self.values.graph.bool(true))]));
        };
        self.lifted.branches += self.frequency * share * (targets.len() as f32).log2();
        let mut cases = vec![(targets[0], selector)];
        if end.is(Opcode::Switch) {
            cases.clear();
            for (index, &to) in targets.iter().enumerate().skip(1).filter(|&(_, &to)| to != targets[0]) {
                let case = self.values.get(end.case(index as u32));
                cases.push((to, self.values.graph.compare(IntPredicate::EQ, selector, case)));
            }
        }
        let graph = &mut *self.values.graph;
        let any_case = graph.any_of(cases.iter().map(|&(_, condition)| condition));
        cases.push((targets[usize::from(end.is(Opcode::Br))], graph.not(any_case)));
        let mut ways = Edges::default();
        for (to, condition) in cases {
            ways.entry((block, to)).and_modify(|other| *other = graph.or(*other, condition)).or_insert(condition);
        }
        Ok(ways)
    }

    fn join(&mut self, phi: Value, block: Block, edges: &Edges) {
        self.values.graph.source = Some(phi);
        let mut choices: IndexMap<NodeId, NodeId> = IndexMap::default();
        for (&(from, _), &edge) in edges.iter().filter(|((_, to), _)| *to == block) {
            let value = self.values.get(phi.incoming_from(from).expect("a predecessor"));
            choices.entry(value).and_modify(|other| *other = self.values.graph.or(*other, edge)).or_insert(edge);
        }
        let graph = &mut *self.values.graph;
        // The last choice needs no test, and a switch's default has the dearest one.
        let dearest = choices.values().enumerate().max_by_key(|&(_, &edge)| graph.variant_cone([edge]).len());
        let (otherwise, _) = choices.shift_remove_index(dearest.expect("a reachable block").0).expect("just found");
        let joined =
            choices.into_iter().rfold(otherwise, |otherwise, (value, edge)| graph.select(edge, value, otherwise));
        self.values.known.insert(phi, joined);
    }

    /// Returns the conditions under which a lane leaves by each edge.
    fn inner_loop(&mut self, of: Loop, entered: NodeId, share: f32, body: &mut Vec<Item>) -> Result<Edges, Refusal> {
        let analyses = self.values.analyses;
        if self.level + 1 == MOST_LEVELS {
            return Err(Refusal::TooLarge(MOST_LEVELS, "levels of loops"));
        }
        if of.header().predecessors().count() != 2 {
            return Err(Refusal::ControlFlow);
        }
        let flow = Flow::of(analyses, of, false)?;
        let counter = self.values.graph.fresh(Op::Counter, Ty::I64);
        self.bound(counter, of);
        let usual = analyses.max_trips(of).filter(|&most| most <= 64).unwrap_or(USUAL_INNER_TRIPS);
        let expected_trips = of.profiled_trips().unwrap_or(usual) as f32;
        let outer_frequency = self.frequency;
        (self.level, self.frequency) = (self.level + 1, outer_frequency * share * expected_trips);
        let (inner_body, carried, mut edges) = self.iteration(of, &flow, Entry::Preheader)?;
        (self.level, self.frequency) = (self.level - 1, outer_frequency);

        let repeats = edges[&(of.latch().expect("the flow has one"), of.header())];
        let Op::Counter(number) = self.values.graph.op(counter) else { unreachable!("made above") };
        let mut results = Vec::new();
        let mut last = |graph: &mut Graph, value: NodeId| match graph.is_invariant(value) {
            true => value,
            false => *results.push_mut(graph.make(Op::Last(number), graph.ty(value), &[value, repeats])),
        };
        for instruction in used_outside(of) {
            let value = self.values.get(instruction);
            self.values.known.insert(instruction, last(self.values.graph, value));
        }
        edges.retain(|&(_, to), _| !of.contains(to));
        let only = edges.len() == 1;
        for edge in edges.values_mut() {
            *edge = if only { self.values.graph.bool(true) } else { last(self.values.graph, *edge) };
        }
        body.push(Item::Loop(Inner {
            counter,
            entered,
            carried,
            body: inner_body,
            repeats,
            results,
            expected_trips,
            is_finite: analyses.is_finite(of),
        }));
        Ok(edges)
    }
}
