//! Reads integer and pointer nodes as polynomials in the loop counters, and bounds them.

use super::Poly;
use crate::ir::{Flags, Graph, IntPredicate, Map, NodeId, Op, Range, Ty};

/// Larger polynomials become atoms.
const LARGEST: usize = 24;

/// That a narrow value stays inside its type, so that its extension is the polynomial too.
#[derive(Clone, PartialEq)]
pub struct NoWrap {
    value: Poly,
    range: Range,
}

#[derive(Default)]
pub struct Algebra {
    known: Map<(NodeId, Option<bool>), Poly>,
    /// What the polynomials read so far rely on. `None` if nothing may be assumed.
    pub assumed: Option<Vec<NoWrap>>,
}

pub fn is_counter(graph: &Graph, node: NodeId) -> bool {
    matches!(graph.op(node), Op::Iteration | Op::Counter(_) | Op::Tally(_))
}

/// The pointer that an address is an offset from.
pub fn root_of(graph: &Graph, mut address: NodeId) -> NodeId {
    while matches!(graph.op(address), Op::Offset(_) | Op::Induction) {
        address = graph.arg(address, 0);
    }
    address
}

impl Algebra {
    pub fn assuming() -> Algebra {
        Algebra { assumed: Some(Vec::new()), ..Algebra::default() }
    }

    /// A polynomial that agrees with `node` in as many bits as it has.
    pub fn read(&mut self, graph: &mut Graph, node: NodeId) -> Poly {
        self.read_as(graph, node, None)
    }

    /// With a sign, a polynomial that equals the 64-bit extension of `node`, wherever that is not poison.
    pub fn read_as(&mut self, graph: &mut Graph, node: NodeId, sign: Option<bool>) -> Poly {
        let sign = sign.filter(|_| graph.bits(node) < 64);
        if let Some(known) = self.known.get(&(node, sign)) {
            return known.clone();
        }
        let poly = self.decompose(graph, node, sign).filter(|poly| poly.size() <= LARGEST);
        let poly =
            poly.or_else(|| self.assume_no_wrap(graph, node, sign?)).unwrap_or_else(|| extended(graph, node, sign));
        self.known.insert((node, sign), poly.clone());
        poly
    }

    fn decompose(&mut self, graph: &mut Graph, node: NodeId, sign: Option<bool>) -> Option<Poly> {
        let (op, flags, args, bits) = (graph.op(node), graph.flags(node), graph.owned_args(node), graph.bits(node));
        if args.iter().chain([&node]).any(|&node| graph.bits(node) > 64 || graph.ty(node).is_float()) {
            return None;
        }
        let nonnegative = |node| graph.range_as(node, true).low >= 0;
        // The sign with which the operands can be extended in place of the result.
        let inner = match (op, sign) {
            (Op::Const(bits), Some(false)) => return Some((bits as i64).into()),
            (Op::Scaled(count), _) => return Some(Poly::from(graph.make(Op::Scaled(1), Ty::I64, &[])).scaled(count)),
            (Op::Const(_), _) => return graph.signed_constant(node).map(Poly::from),
            (Op::ZExt, _) => Some(flags.has(Flags::NO_WRAP) && !graph.flags(args[0]).has(Flags::no_wrap(false))),
            (Op::SExt, None | Some(true)) => Some(true),
            (_, None) => None,
            (_, Some(signed)) if flags.has(Flags::no_wrap(signed)) => sign,
            (Op::Trunc, Some(signed)) if graph.fits(args[0], bits, signed) => sign,
            (_, Some(signed)) if flags.has(Flags::no_wrap(!signed)) && nonnegative(node) => Some(!signed),
            _ => return None,
        };
        let mut operand = |graph: &mut Graph, index: usize| self.read_as(graph, args[index], inner);
        let count = args.get(1).and_then(|&count| graph.constant(count));
        let shift = count.filter(|&count| count < u64::from(bits) - 1);
        Some(match op {
            Op::ZExt | Op::SExt | Op::Trunc | Op::PtrToInt => operand(graph, 0),
            Op::Or if !flags.has(Flags::NO_WRAP) => return None,
            Op::Add | Op::Or => operand(graph, 0).plus(&operand(graph, 1)),
            Op::Sub => operand(graph, 0).minus(&operand(graph, 1)),
            Op::Mul => operand(graph, 0).times(&operand(graph, 1)),
            Op::Shl => operand(graph, 0).scaled(1 << shift?),
            Op::Xor if graph.signed_constant(args[1]) == Some(-1) => operand(graph, 0).scaled(-1).shifted(-1),
            Op::Offset(scale) => operand(graph, 0).plus(&operand(graph, 1).scaled(scale as i64)),
            Op::Induction => operand(graph, 0).plus(&operand(graph, 1).times(&args[2].into())),
            // InstCombine's spellings of a 32-bit index.
            Op::And if count == Some(u32::MAX.into()) => self.read_low_word(graph, args[0], false),
            Op::AShr
                if bits == 64
                    && let Some((word, 32)) = graph.with_constant(args[0], Op::Shl) =>
            {
                self.read_low_word(graph, word, true).scaled(1 << 32u64.checked_sub(shift?)?)
            }
            Op::LShr | Op::AShr if bits == 64 => {
                let (counter, step) = operand(graph, 0).single().filter(|&(counter, _)| is_counter(graph, counter))?;
                // With so small a step, the product cannot wrap in any run that ends.
                ((1..=256).contains(&step) && step % (1 << shift?) == 0)
                    .then(|| Poly::from(counter).scaled(step >> count.unwrap_or(0)))?
            }
            _ => return None,
        })
    }

    fn read_low_word(&mut self, graph: &mut Graph, node: NodeId, signed: bool) -> Poly {
        let word = graph.resize(node, 32, signed);
        self.read_as(graph, word, Some(signed))
    }

    fn assume_no_wrap(&mut self, graph: &mut Graph, node: NodeId, signed: bool) -> Option<Poly> {
        let (bits, mut base) = (graph.bits(node), self.read(graph, node));
        let mut counters: Vec<_> = base.atoms().filter(|&atom| !graph.is_invariant(atom)).collect();
        counters.sort_unstable();
        counters.dedup();
        if !(1..=2).contains(&counters.len()) || !counters.iter().all(|&atom| is_counter(graph, atom)) || bits < 8 {
            return None;
        }
        // Each part is cut to the narrow type, so that the bounds cannot overflow.
        let cut = |graph: &mut Graph, poly: &Poly, signed: bool| {
            let wide = poly.build(graph);
            let narrow = graph.resize(wide, bits, signed);
            extended(graph, narrow, Some(signed))
        };
        let mut value = Poly::default();
        for counter in counters {
            let (rest, step) =
                base.split(counter).filter(|(_, step)| step.atoms().all(|atom| graph.is_invariant(atom)))?;
            value = value.plus(&cut(graph, &step, signed || step.constant().is_some()).times(&counter.into()));
            base = rest;
        }
        let offset = cut(graph, &base.constant_term().into(), signed || base.constant().is_none());
        let value = value.plus(&cut(graph, &base.variable_part(), signed)).plus(&offset);
        let assumption = NoWrap { value: value.clone(), range: Range::all(bits, signed) };
        if !value.range(graph).within(assumption.range) {
            self.assumed.as_mut()?.push(assumption);
        }
        Some(value)
    }
}

/// `node` as an atom, or as a constant.
fn extended(graph: &mut Graph, node: NodeId, sign: Option<bool>) -> Poly {
    if graph.bits(node) == 64 {
        return node.into();
    }
    let signed = sign != Some(false) && graph.bits(node) < 64 && graph.range_as(node, true).low < 0;
    let wide = graph.resize(node, 64, signed);
    graph.signed_constant(wide).map_or(wide.into(), Poly::from)
}

/// The last value of each counter, where it is known.
#[derive(Clone, Default)]
pub struct Bounds {
    pub last: Map<NodeId, Poly>,
    /// Whether the loop may leave long before that.
    pub may_stop_early: bool,
}

impl Bounds {
    /// An invariant bound on `poly` over all iterations.
    pub fn extreme(&self, graph: &mut Graph, poly: &Poly, upper: bool) -> Option<Poly> {
        /// An index from memory is bounded by its range only if that makes for a useful test.
        const WIDEST_INDEX: i128 = 1 << 16;
        // Inner counters were made later, and their bounds may name the outer ones.
        let Some(atom) = poly.atoms().filter(|&atom| !graph.is_invariant(atom)).max() else {
            return Some(poly.clone());
        };
        let (base, step) = poly.split(atom)?;
        let range = graph.range_as(atom, true);
        let (first, last) = match self.last.get(&atom) {
            Some(last) => (0, last.clone()),
            None if range.span() < WIDEST_INDEX => (range.low as i64, (range.high as i64).into()),
            None => return None,
        };
        let reach = match step.constant() {
            Some(factor) if (factor > 0) == upper => last.scaled(factor),
            Some(factor) => first.wrapping_mul(factor).into(),
            None if first == 0 && step.atoms().all(|atom| graph.is_invariant(atom)) => {
                let distance = self.extreme(graph, &last, true)?.times(&step).build(graph);
                graph.with(if upper { Op::SMax } else { Op::SMin }, distance, 0).into()
            }
            None => return None,
        };
        self.extreme(graph, &base.plus(&reach), upper)
    }

    /// Conditions under which the bounds of `poly` might overflow, provided that its steps have 32 bits.
    pub fn too_long(&self, graph: &mut Graph, poly: &Poly) -> Option<Vec<NodeId>> {
        let counters: Vec<_> = poly.atoms().filter(|&atom| is_counter(graph, atom)).collect();
        let test = |counter: NodeId| {
            let small_step = poly.split(counter)?.1.constant().is_some_and(|step| step.unsigned_abs() < 1 << 20);
            let last = self.extreme(graph, &counter.into(), true)?.build(graph);
            let most = if small_step { 1 << 40 } else { 1 << 29 };
            let known = graph.range(counter).high < most.into();
            Some(if known { graph.bool(false) } else { graph.compare_with(IntPredicate::UGT, last, most) })
        };
        counters.into_iter().map(test).collect()
    }

    /// Conditions under which an assumption fails.
    pub fn violations(&self, graph: &mut Graph, assumption: &NoWrap) -> Option<Vec<NodeId>> {
        let mut violations = self.too_long(graph, &assumption.value)?;
        for (upper, predicate, limit) in
            [(false, IntPredicate::SLT, assumption.range.low), (true, IntPredicate::SGT, assumption.range.high)]
        {
            let extreme = self.extreme(graph, &assumption.value, upper)?.build(graph);
            violations.push(graph.compare_with(predicate, extreme, limit as i64));
        }
        Some(violations)
    }
}
