//! Reads an update as the phi combined with terms, each under a predicate.

use super::Dependents;
use crate::ir::{Carried, Flags, Graph, Idiom, IntPredicate, Map, NodeId, Op, Region, Ty};
use crate::refusal::Refusal;

const MOST_TERMS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    pub predicate: NodeId,
    pub value: NodeId,
}

pub struct Chain<'a> {
    phi: NodeId,
    dependents: &'a Dependents,
    pub op: Option<Op>,
    pub flags: Flags,
    /// The factors of a product that is added without being rounded.
    fused: Option<[NodeId; 2]>,
    operations: usize,
    known: Map<NodeId, Vec<Term>>,
}

impl<'a> Chain<'a> {
    pub fn new(phi: NodeId, dependents: &'a Dependents) -> Self {
        Chain {
            phi,
            dependents,
            op: None,
            flags: Flags::FAST.with(Flags::NO_WRAP),
            fused: None,
            operations: 0,
            known: Map::default(),
        }
    }

    /// The terms on the way from the phi to `node`, in the scalar order.
    pub fn terms(&mut self, graph: &mut Graph, node: NodeId) -> Option<Vec<Term>> {
        if node == self.phi {
            return Some(Vec::new());
        }
        if !self.known.contains_key(&node) {
            let terms = self.find_terms(graph, node).filter(|terms| terms.len() <= MOST_TERMS)?;
            self.known.insert(node, terms);
        }
        self.known.get(&node).cloned()
    }

    fn find_terms(&mut self, graph: &mut Graph, node: NodeId) -> Option<Vec<Term>> {
        let args = graph.owned_args(node);
        let carried: Vec<_> = args.iter().map(|&arg| self.dependents.contains(graph, arg)).collect();
        let (op, rest, value) = match (graph.op(node), &carried[..]) {
            (Op::Select, [false, true, true]) => return self.either(graph, args[0], args[1], args[2]),
            (op, [true, false]) if op.is_associative() => (op, args[0], args[1]),
            // The second operand of a boolean operation may be poison where the first decides.
            (op, [false, true]) if op.is_associative() => (op, args[1], args[0]),
            (Op::Sub, [true, false]) => (Op::Add, args[0], graph.negate(args[1])),
            (Op::FSub, [true, false]) => (Op::FAdd, args[0], graph.negate(args[1])),
            (Op::Offset(scale), [true, false]) => (Op::Add, args[0], graph.with(Op::Mul, args[1], scale as i64)),
            (Op::FMulAdd | Op::Fma, [false, false, true]) => {
                self.fused = Some([args[0], args[1]]);
                let flags = graph.flags(node).with(Flags::CONTRACT);
                (Op::FAdd, args[2], graph.make_flagged(Op::FMul, graph.ty(node), flags, &args[..2]))
            }
            _ => return None,
        };
        (*self.op.get_or_insert(op) == op).then_some(())?;
        self.flags = self.flags.common(graph.flags(node)).without(if graph.op(node) == Op::Sub {
            Flags::NO_WRAP
        } else {
            Flags::NONE
        });
        self.operations += 1;
        let value = if graph.ty(value).is_bool() { graph.freeze(value) } else { value };
        let mut terms = self.terms(graph, rest)?;
        terms.push(Term { predicate: graph.bool(true), value });
        Some(terms)
    }

    fn either(&mut self, graph: &mut Graph, condition: NodeId, yes: NodeId, no: NodeId) -> Option<Vec<Term>> {
        let (yes, no) = (self.terms(graph, yes)?, self.terms(graph, no)?);
        let shared = yes.iter().zip(&no).take_while(|(a, b)| a == b).count();
        let mut terms = yes[..shared].to_vec();
        if let ([a], [b]) = (&yes[shared..], &no[shared..]) {
            terms.push(Term {
                predicate: graph.select(condition, a.predicate, b.predicate),
                value: graph.select(condition, a.value, b.value),
            });
            return Some(terms);
        }
        for (condition, own) in [(condition, &yes[shared..]), (graph.not(condition), &no[shared..])] {
            terms.extend(
                own.iter().map(|term| Term { predicate: graph.and(condition, term.predicate), value: term.value }),
            );
        }
        Some(terms)
    }
}

/// For a phi that nothing but its own update uses.
pub fn recognise(
    graph: &mut Graph,
    phi: NodeId,
    next: NodeId,
    dependents: &Dependents,
) -> Result<(Idiom, Vec<NodeId>), Refusal> {
    let (ty, mut chain) = (graph.ty(phi), Chain::new(phi, dependents));
    let terms = chain.terms(graph, next).filter(|_| ty.is_int() || ty.is_float()).ok_or(Refusal::Recurrence)?;
    let op = chain.op.ok_or(Refusal::Recurrence)?;
    let flags = if ty.is_float() {
        chain.flags.with(if chain.fused.is_some() { Flags::CONTRACT } else { Flags::NONE })
    } else {
        Flags::NONE
    };
    let idiom = match op {
        Op::FAdd | Op::FMul if flags.has(Flags::REASSOCIATE) => Idiom::Reduction(op, flags),
        Op::FAdd if chain.fused.is_none() && terms.len().is_power_of_two() => Idiom::OrderedSum,
        Op::FAdd if let (Some([a, b]), 1, [term]) = (chain.fused, chain.operations, &terms[..]) => {
            return Ok((Idiom::OrderedSum, vec![graph.make(Op::Term([false; 2]), ty, &[term.predicate, a, b])]));
        }
        Op::FAdd | Op::FMul => return Err(Refusal::FloatOrder),
        _ => Idiom::Reduction(op, flags),
    };
    Ok((idiom, terms.iter().map(|term| graph.make(Op::Term([false; 2]), ty, &[term.predicate, term.value])).collect()))
}

/// Gathers `any` and `all` in integers, which become as wide as the lanes that are compared. Booleans would be narrowed
/// in each step.
pub fn widen_flags(graph: &mut Graph, region: &mut Region) {
    let mut closed = Map::default();
    for carried in &mut region.carried {
        let Idiom::Reduction(op @ (Op::Or | Op::And), _) = carried.idiom else { continue };
        if !graph.ty(carried.phi).is_bool() {
            continue;
        }
        let decides = |&term: &NodeId| {
            let [predicate, flag] = [0, 1].map(|index| graph.arg(term, index));
            let flag = if op == Op::Or { flag } else { graph.not(flag) };
            let args = [predicate, graph.resize(flag, 64, true)];
            graph.make(Op::Term([false; 2]), Ty::I64, &args)
        };
        let (inputs, phi) = (carried.inputs.iter().map(decides).collect(), graph.fresh(Op::Phi, Ty::I64));
        let flag = graph.compare_with(if op == Op::Or { IntPredicate::NE } else { IntPredicate::EQ }, phi, 0);
        closed.insert(carried.phi, graph.binary(op, carried.start, flag));
        *carried = Carried { phi, start: graph.index(0), idiom: Idiom::Reduction(Op::Or, Flags::NONE), inputs };
    }
    region.replace(graph, &closed);
}
