//! Turns single instructions into nodes.

use crate::ir::{Flags, Graph, Map, Mem, NAMED, NodeId, Op, Range, Ty};
use crate::llvm::{Analyses, Loop, Opcode, Value, demangle};
use crate::refusal::Refusal;

/// How far to look into the arithmetic that comes before the region, for what its addresses have in common.
const OUTSIDE_DEPTH: u32 = 6;

/// Out of range their results are unspecified, and AArch64's saturate.
const ROUNDINGS: [(&str, Op); 4] =
    [("llvm.lrint", Op::Rint), ("llvm.llrint", Op::Rint), ("llvm.lround", Op::Round), ("llvm.llround", Op::Round)];

pub enum Meaning {
    /// Only a hint to the optimizer.
    Nothing,
    Phi,
    Load,
    Store,
    Address,
    /// With this many of the instruction's operands.
    Plain(Op, usize),
    /// Rounds in this way, and converts to an integer.
    Rounding(Op),
}

/// When an instruction runs.
#[derive(Clone, Copy)]
pub struct Context {
    pub predicate: NodeId,
    /// Whether that is in every iteration that starts.
    pub certain: bool,
    /// The number of inner loops around it.
    pub level: u32,
}

pub struct Values<'a> {
    pub analyses: &'a Analyses,
    pub graph: &'a mut Graph,
    /// The loop that the region is, if any.
    pub within: Option<Loop>,
    pub known: Map<Value, NodeId>,
}

fn intrinsic(name: &str) -> Option<Meaning> {
    if ["llvm.assume", "llvm.experimental.noalias.scope.decl", "llvm.pseudoprobe"].contains(&name) {
        return Some(Meaning::Nothing);
    }
    let overloads = |stem: &str| name.strip_prefix(stem).is_some_and(|types| types.starts_with('.'));
    let plain =
        NAMED.iter().find(|(_, stem, _)| overloads(stem)).map(|&(op, _, operands)| Meaning::Plain(op, operands));
    plain.or(ROUNDINGS.iter().find(|(stem, _)| overloads(stem)).map(|&(_, op)| Meaning::Rounding(op)))
}

/// What a scalar instruction, other than a terminator, does.
pub fn meaning(instruction: Value) -> Result<Meaning, Refusal> {
    let opcode = instruction.opcode().expect("an instruction");
    let unknown = || Refusal::Operation(format!("the operation '{opcode:?}'").to_lowercase());
    let meaning = match opcode {
        Opcode::Phi => Meaning::Phi,
        Opcode::Load | Opcode::Store if !instruction.is_plain_access() => return Err(Refusal::Volatile),
        Opcode::AtomicRMW | Opcode::AtomicCmpXchg | Opcode::Fence => return Err(Refusal::Volatile),
        Opcode::Load => Meaning::Load,
        Opcode::Store => Meaning::Store,
        Opcode::GetElementPtr => Meaning::Address,
        Opcode::Call => {
            let callee = instruction.callee().ok_or(Refusal::Call("through a pointer, or has assembly".into()))?;
            let refusal = callee.strip_prefix("llvm.").and_then(|name| name.split('.').next()).map(|name| match name {
                "lifetime" => Refusal::Operation("a local variable that lives in memory".into()),
                _ => Refusal::Operation(format!("the operation '{name}'")),
            });
            intrinsic(&callee)
                .ok_or_else(|| refusal.unwrap_or_else(|| Refusal::Call(format!("'{}'", demangle(&callee)))))?
        }
        Opcode::ICmp => Meaning::Plain(Op::ICmp(instruction.int_predicate()), 2),
        Opcode::FCmp => Meaning::Plain(Op::FCmp(instruction.float_predicate()), 2),
        _ => Meaning::Plain(Op::of_opcode(opcode).ok_or_else(unknown)?, instruction.operands().count()),
    };
    let operands = match meaning {
        Meaning::Nothing => return Ok(meaning),
        Meaning::Plain(_, count) => count,
        Meaning::Rounding(_) => 1,
        _ => usize::MAX,
    };
    let is_access = matches!(meaning, Meaning::Load | Meaning::Store);
    for value in instruction.operands().take(operands).chain([instruction]) {
        match value.ty() {
            _ if value.is_vector() => return Err(Refusal::Vectorized),
            Some(ty) if !(is_access && ty.is_bool()) => {}
            _ => return Err(Refusal::Operation("a type such as 'long double' or an integer of an odd width".into())),
        }
    }
    Ok(meaning)
}

impl Values<'_> {
    /// The node of a value that has been lifted, or that comes from outside the region.
    pub fn get(&mut self, value: Value) -> NodeId {
        self.get_within(value, OUTSIDE_DEPTH)
    }

    /// A value from outside, whatever it is computed from.
    pub fn opaque(&mut self, value: Value) -> NodeId {
        let ty = value.ty().expect("a checked type");
        match value.constant_bits() {
            Some(bits) => self.graph.make(Op::Const(bits), ty, &[]),
            None if value.is_undefined() => self.graph.int(ty, 0),
            None => {
                let input = self.graph.make(Op::Input(value), ty, &[]);
                self.learn_range(input, value)
            }
        }
    }

    fn learn_range(&mut self, node: NodeId, value: Value) -> NodeId {
        let ty = self.graph.ty(node);
        if ty.is_int() && !ty.is_vector() && (8..=64).contains(&ty.bits()) {
            let (low, high) = self.analyses.signed_range(value, self.within);
            self.graph.refine(node, Range::new(low, high.max(low)));
        }
        node
    }

    fn get_within(&mut self, value: Value, depth: u32) -> NodeId {
        use Opcode::*;
        if let Some(&node) = self.known.get(&value) {
            return node;
        }
        let linear = value.opcode().is_some_and(|opcode| match opcode {
            GetElementPtr => true,
            Add | Sub | Mul | Shl | And | Or | ZExt | SExt | Trunc | PtrToInt | FNeg => value.is_instruction(),
            Call => matches!(meaning(value), Ok(Meaning::Plain(Op::SMin | Op::UMin, _))),
            _ => false,
        });
        let node = match linear.then(|| meaning(value)) {
            Some(Ok(meaning))
                if depth > 0
                    && let Some(node) = self.compute(value, &meaning, depth - 1) =>
            {
                self.graph.set_at_hand(node, value);
                if depth == OUTSIDE_DEPTH && self.graph.at_hand(node) == Some(value) {
                    self.learn_range(node, value)
                } else {
                    node
                }
            }
            _ => self.opaque(value),
        };
        self.known.insert(value, node);
        node
    }

    /// Lifts an instruction without effects.
    pub(super) fn compute(&mut self, instruction: Value, meaning: &Meaning, depth: u32) -> Option<NodeId> {
        if let &Meaning::Plain(op, count) = meaning {
            let args: Vec<_> =
                instruction.operands().take(count).map(|operand| self.get_within(operand, depth)).collect();
            return Some(self.graph.make_flagged(op, instruction.ty()?, Flags::of(instruction), &args));
        }
        let (constant, indices) = self.analyses.function.offsets(instruction)?;
        let mut address = self.get_within(instruction.operand(0), depth);
        for (index, scale) in indices {
            let index = self.get_within(index, depth);
            let index = self.graph.resize(index, 64, true);
            address = self.graph.offset(address, index, scale);
        }
        Some(self.graph.offset_by(address, constant))
    }

    pub fn lift(&mut self, instruction: Value, meaning: &Meaning, context: Context) -> Result<NodeId, Refusal> {
        let Context { predicate, certain, level } = context;
        self.graph.source = Some(instruction);
        let node = match *meaning {
            Meaning::Load | Meaning::Store => {
                let mem = Mem {
                    alignment: instruction.alignment(),
                    origins: vec![instruction],
                    certain,
                    order: None,
                    anchor: None,
                };
                let mem = self.graph.new_mem(mem);
                match instruction.operands().map(|operand| self.get(operand)).collect::<Vec<_>>()[..] {
                    [value, address] => self.graph.make(Op::Store(mem), Ty::VOID, &[address, predicate, value]),
                    [address] => {
                        self.graph.make(Op::Load(mem), instruction.ty().expect("checked"), &[address, predicate])
                    }
                    _ => unreachable!("a load or a store"),
                }
            }
            Meaning::Rounding(op) => {
                let value = self.get(instruction.operand(0));
                let rounded = self.graph.make(op, self.graph.ty(value), &[value]);
                self.graph.make(Op::FpToSiSat, instruction.ty().expect("checked"), &[rounded])
            }
            Meaning::Plain(op, _) if op.is_division() => {
                let [dividend, mut divisor] = [0, 1].map(|index| self.get(instruction.operand(index)));
                let graph = &mut *self.graph;
                let harmless = graph.signed_constant(divisor).is_some_and(|divisor| !matches!(divisor, 0 | -1))
                    || certain && graph.is_invariant(dividend) && graph.is_invariant(divisor);
                if !harmless {
                    divisor = graph.make(Op::Divisor(level), graph.ty(divisor), &[predicate, divisor]);
                }
                graph.binary(op, dividend, divisor)
            }
            _ => self
                .compute(instruction, meaning, OUTSIDE_DEPTH)
                .ok_or(Refusal::Operation("an address that depends on the vector length".into()))?,
        };
        self.known.insert(instruction, node);
        Ok(node)
    }
}
