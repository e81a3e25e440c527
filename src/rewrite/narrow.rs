//! Computes each integer in the narrowest lanes that are enough.
//!
//! Lanes are enough if they hold the value's range, or all the low bits that its users read. They are made no narrower
//! than both the operands and the users are, since that would only add conversions.

use crate::ir::{Graph, Idiom, IntPredicate, Map, NodeId, Op, Region};

/// A value in lanes of its own width, and the sign that extends it to the original.
#[derive(Clone, Copy)]
struct Narrowed {
    node: NodeId,
    signed: bool,
    /// For a condition, the width of the lanes that were compared.
    width: u32,
}

#[derive(Default)]
struct Narrowing {
    /// How many low bits are read.
    demand: Map<NodeId, u32>,
    /// The widest lanes that anything downstream needs.
    downstream: Map<NodeId, u32>,
    done: Map<NodeId, Narrowed>,
    /// The reduction of each term that may be narrower than it.
    terms: Map<NodeId, Op>,
}

/// How an operation can run in narrower lanes.
struct Form {
    /// The operands that have the result's width.
    operands: std::ops::Range<usize>,
    /// The least width, and the low bits of the operands that count.
    least: u32,
    demand: u32,
}

fn lanes_for(bits: u32) -> u32 {
    bits.next_power_of_two().max(8)
}

/// What is made from scalars can be made at any width.
fn has_own_width(graph: &Graph, node: NodeId) -> bool {
    graph.varies(node) && graph.op(node) != Op::PerLane
}

pub fn narrow(graph: &mut Graph, region: &mut Region) {
    let mut pass = Narrowing::default();
    for carried in &region.carried {
        // Other kinds need a lane that is active: the narrow identity is not the wide one.
        let sure = |term| region.exits.is_empty() && graph.is_true(graph.arg(term, 0));
        match carried.idiom {
            Idiom::Reduction(op, _)
                if graph.ty(carried.phi).is_int() && op != Op::Mul && graph.bits(carried.phi) > 8 =>
            {
                let terms = carried
                    .inputs
                    .iter()
                    .filter(|&&term| matches!(op, Op::Add | Op::Or | Op::Xor | Op::UMax) || sure(term));
                pass.terms.extend(terms.map(|&term| (term, op)));
            }
            _ => {}
        }
    }
    let roots = region.work();
    let nodes = graph.cone(roots.iter().copied(), |node| graph.varies(node));
    for &root in &roots {
        pass.require(root, graph.bits(root), if pass.terms.contains_key(&root) { 0 } else { graph.bits(root) });
    }
    nodes.iter().rev().for_each(|&node| pass.pass_demand_on(graph, node));
    for &node in &nodes {
        graph.source = graph.source_of(node);
        let narrowed = pass.rebuild(graph, node);
        pass.done.insert(node, narrowed);
    }
    region.visit(|node| *node = pass.whole(graph, *node));
}

impl Narrowing {
    fn require(&mut self, node: NodeId, bits: u32, downstream: u32) {
        for (map, value) in [(&mut self.demand, bits), (&mut self.downstream, downstream)] {
            let known = map.entry(node).or_default();
            *known = value.max(*known);
        }
    }

    fn form(&self, graph: &Graph, node: NodeId) -> Option<Form> {
        let (op, args, demand) = (graph.op(node), graph.args(node), self.demand[&node]);
        let compares = matches!(op, Op::ICmp(_));
        let ty = graph.ty(if compares { args[0] } else { node });
        if !ty.is_int() || !(16..=64).contains(&ty.bits()) {
            return None;
        }
        let modular = lanes_for(demand).min(graph.narrowest(&[node]).0);
        let count = || {
            Some(graph.range_as(args[1], false).high as u64)
                .filter(|&count| count < ty.bits().into())
                .map(|count| count as u32)
        };
        let exact = |operands, least| Form { operands, least, demand: ty.bits() };
        Some(match op {
            Op::And => {
                let kept = graph.constant(args[1]).map_or(demand, |mask| 64 - mask.leading_zeros());
                Form { operands: 0..2, least: modular, demand: demand.min(kept) }
            }
            Op::Add | Op::Sub | Op::Mul | Op::Or | Op::Xor | Op::Induction => {
                Form { operands: 0..2, least: modular, demand }
            }
            Op::Iteration => Form { operands: 0..0, least: modular, demand },
            Op::Select => Form { operands: 1..3, least: modular, demand },
            Op::PerLane | Op::Pick(_) => Form { operands: 0..args.len(), least: modular, demand },
            Op::Shl => Form { operands: 0..2, least: modular.max(lanes_for(count()? + 1)), demand },
            Op::LShr | Op::AShr => {
                let demand = (demand + count()?).min(ty.bits());
                let (bits, signed) = graph.narrowest(&args[..1]);
                let by_range = if signed && op == Op::LShr { ty.bits() } else { bits };
                Form { operands: 0..2, least: lanes_for(demand).min(by_range).max(lanes_for(count()? + 1)), demand }
            }
            Op::ICmp(_) | Op::SMin | Op::SMax | Op::UMin | Op::UMax => exact(0..2, graph.narrowest(args).0),
            Op::Abs => exact(0..1, [8, 16, 32, 64].into_iter().find(|&bits| graph.fits(args[0], bits, true))?),
            Op::UDiv | Op::URem if !graph.narrowest(args).1 => exact(0..2, graph.narrowest(args).0),
            // Twice the width leaves room for the least value divided by minus one.
            Op::SDiv | Op::SRem => exact(0..2, (2 * graph.narrowest(args).0).min(ty.bits())),
            _ => return None,
        })
    }

    fn pass_demand_on(&mut self, graph: &Graph, node: NodeId) {
        let (op, demand, downstream) = (graph.op(node), self.demand[&node], self.downstream[&node]);
        let form = self.form(graph, node);
        for (index, &arg) in graph.args(node).iter().enumerate() {
            let bits = graph.bits(arg);
            let (demand, needed) = match (op, &form) {
                (Op::Shl | Op::LShr | Op::AShr, Some(form)) if index == 1 => (bits, form.least),
                (_, Some(form)) if form.operands.contains(&index) => (form.demand, form.least),
                (Op::Induction, _) if index == 2 => (0, 0),
                (_, Some(form)) => (bits, form.least),
                (Op::Trunc | Op::ZExt | Op::SExt, _) if graph.bits(node) > 1 => (demand.min(bits), 0),
                (Op::Term(_), _) if self.terms.contains_key(&node) => (bits, 0),
                (Op::Offset(_), _) => (bits, 32),
                (Op::SiToFp | Op::UiToFp, _) => (bits, graph.bits(node)),
                _ => (bits, bits),
            };
            let is_access = matches!(op, Op::Load(_) | Op::Store(_));
            self.require(arg, demand, if is_access { needed } else { needed.max(downstream) });
        }
    }

    fn narrowed(&self, graph: &Graph, node: NodeId) -> Narrowed {
        self.done.get(&node).copied().unwrap_or(Narrowed { node, signed: false, width: graph.bits(node) })
    }

    /// The low `bits` of `node`, which has at least that many.
    fn low(&self, graph: &mut Graph, node: NodeId, bits: u32) -> NodeId {
        let narrowed = self.narrowed(graph, node);
        if graph.bits(narrowed.node) == bits {
            narrowed.node
        } else {
            graph.resize(narrowed.node, bits, narrowed.signed)
        }
    }

    fn whole(&self, graph: &mut Graph, node: NodeId) -> NodeId {
        self.low(graph, node, graph.bits(node))
    }

    fn rebuild(&self, graph: &mut Graph, node: NodeId) -> Narrowed {
        let (op, ty, args) = (graph.op(node), graph.ty(node), graph.owned_args(node));
        if let Some(form) = self.form(graph, node) {
            return self.rebuild_narrow(graph, node, form);
        }
        let rebuilt = match op {
            Op::Trunc | Op::ZExt | Op::SExt if ty.bits() > 1 => return self.rebuild_cast(graph, node),
            Op::Term(_) if let Some(&reduction) = self.terms.get(&node) => self.rebuild_term(graph, node, reduction),
            Op::SiToFp | Op::UiToFp if graph.bits(args[0]) > 1 && graph.bits(args[0]) <= 64 => {
                let (signed, own) = (op == Op::SiToFp, graph.bits(args[0]));
                let bits = if graph.fits(args[0], ty.bits(), signed) { ty.bits() } else { own };
                let number = self.low(graph, args[0], bits.min(own));
                let number = graph.resize(number, bits, signed);
                graph.make(op, ty, &[number])
            }
            _ => {
                let keeps = |index| op == Op::Induction && index == 2;
                let whole = args
                    .iter()
                    .enumerate()
                    .map(|(index, &arg)| if keeps(index) { arg } else { self.whole(graph, arg) });
                let args: Vec<_> = whole.collect();
                graph.remake(node, &args)
            }
        };
        let compared = args
            .iter()
            .filter(|&&arg| ty.is_bool() && graph.varies(arg))
            .map(|&arg| self.narrowed(graph, arg).width)
            .min();
        Narrowed { node: rebuilt, signed: false, width: compared.unwrap_or(ty.bits()) }
    }

    fn rebuild_cast(&self, graph: &mut Graph, node: NodeId) -> Narrowed {
        let (op, from) = (graph.op(node), graph.arg(node, 0));
        let inner = self.narrowed(graph, from);
        let (held, common) = (graph.bits(inner.node), graph.bits(node).min(graph.bits(from)));
        if held < common && (op != Op::ZExt || !inner.signed || self.demand[&node] <= common) {
            return inner;
        }
        Narrowed {
            node: self.low(graph, from, common),
            signed: op == Op::SExt,
            width: if common == 1 { inner.width } else { common },
        }
    }

    fn rebuild_narrow(&self, graph: &mut Graph, node: NodeId, form: Form) -> Narrowed {
        use IntPredicate::*;
        let (op, mut args) = (graph.op(node), graph.owned_args(node).to_vec());
        let own = graph.bits(if matches!(op, Op::ICmp(_)) { args[0] } else { node });
        let varying =
            |&&arg: &&NodeId| has_own_width(graph, arg) && (op != Op::Induction || graph.op(arg) != Op::Iteration);
        // Where both values of a select vary, its condition is the cheapest to bring to their width.
        let skipped = usize::from(op == Op::Select && args[1..].iter().filter(varying).count() == 2);
        let mut widths: Vec<_> =
            args[skipped..].iter().filter(varying).map(|&arg| self.narrowed(graph, arg).width).collect();
        widths.sort_unstable();
        let widest = widths.pop().unwrap_or(own).min(self.downstream[&node]);
        let bits = lanes_for(form.least.max(widest).max(widths.pop().unwrap_or(0))).min(own);

        let operands = args[form.operands.clone()].to_vec();
        let unsigned =
            |operands: &[NodeId]| bits < own && operands.iter().all(|&operand| graph.fits(operand, bits, false));
        let op = match op {
            Op::SMin if unsigned(&operands) => Op::UMin,
            Op::SMax if unsigned(&operands) => Op::UMax,
            Op::AShr if unsigned(&operands[..1]) => Op::LShr,
            Op::ICmp(predicate) if unsigned(&operands) => Op::ICmp(
                [(SLT, ULT), (SLE, ULE), (SGT, UGT), (SGE, UGE)]
                    .iter()
                    .find(|pair| pair.0 == predicate)
                    .map_or(predicate, |pair| pair.1),
            ),
            op => op,
        };
        for (index, arg) in args.iter_mut().enumerate().filter(|&(index, _)| op != Op::Induction || index < 2) {
            *arg = if form.operands.contains(&index) { self.low(graph, *arg, bits) } else { self.whole(graph, *arg) };
        }
        let ty = if matches!(op, Op::ICmp(_)) { graph.ty(node) } else { graph.ty(node).with_bits(bits) };
        let rebuilt = if op == Op::Iteration {
            let [zero, one] = [0, 1].map(|value| graph.int(ty, value));
            graph.make(Op::Induction, ty, &[zero, one, node])
        } else {
            graph.make(op, ty, &args)
        };
        Narrowed { node: rebuilt, signed: !graph.fits(node, bits, false), width: bits }
    }

    fn rebuild_term(&self, graph: &mut Graph, term: NodeId, reduction: Op) -> NodeId {
        let [predicate, value] = graph.matching(term, graph.op(term)).expect("not narrowed yet");
        let (predicate, ty) = (self.whole(graph, predicate), graph.ty(term));
        if reduction == Op::Add
            && let Some(factors) = graph.matching(value, Op::Mul)
        {
            let held = factors
                .iter()
                .filter(|&&factor| has_own_width(graph, factor))
                .map(|&factor| self.narrowed(graph, factor).width);
            let bits = lanes_for(held.chain(factors.map(|factor| graph.narrowest(&[factor]).0)).max().expect("two"));
            if bits <= 16 && bits < ty.bits() {
                let signed = factors.iter().all(|&factor| graph.fits(factor, bits, true));
                let signs = factors.map(|factor| signed || !graph.fits(factor, bits, false));
                let [a, b] = factors.map(|factor| self.low(graph, factor, bits));
                return graph.make(Op::Term(signs), ty, &[predicate, a, b]);
            }
        }
        let narrowed = self.narrowed(graph, value);
        let held = if graph.varies(value) { narrowed.width } else { self.narrowed(graph, predicate).width };
        let bits = lanes_for(held.max(graph.narrowest(&[value]).0)).min(ty.bits());
        let (signed, value) = (!graph.fits(value, bits, false), self.low(graph, value, bits));
        graph.make(Op::Term([signed; 2]), ty, &[predicate, value])
    }
}
