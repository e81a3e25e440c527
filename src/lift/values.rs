//! Turns single instructions into nodes.

use super::composite::{COMPOSITES, Composite};
use crate::ir::{Flags, Graph, Map, Mem, NAMED, NodeId, Op, Range, Ty};
use crate::llvm::{Analyses, Loop, Opcode, Value, demangle};
use crate::refusal::Refusal;
use itertools::Itertools;

/// How far to look into the arithmetic that comes before the region, for what its addresses have in common.
const OUTSIDE_DEPTH: u32 = 6;

pub enum Meaning {
    /// Only a hint to the optimizer.
    Nothing,
    Phi,
    Load,
    Store,
    Address,
    /// With this many of the instruction's operands.
    Plain(Op, usize),
    /// With the call that has the operands.
    Composite(Composite, Value),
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

fn call(instruction: Value) -> Result<Meaning, Refusal> {
    let callee = instruction.callee().ok_or(Refusal::Call("through a pointer, or has assembly".into()))?;
    if ["llvm.assume", "llvm.experimental.noalias.scope.decl", "llvm.pseudoprobe"].contains(&callee.as_str()) {
        return Ok(Meaning::Nothing);
    }
    let overloads = |stem: &str| callee.strip_prefix(stem).is_some_and(|types| types.starts_with('.'));
    if let Some(&(op, _, operands)) = NAMED.iter().find(|(_, stem, _)| overloads(stem)) {
        return Ok(Meaning::Plain(op, operands));
    }
    if let Some(&(_, composite)) = COMPOSITES.iter().find(|(stem, _)| overloads(stem)) {
        return Ok(Meaning::Composite(composite, instruction));
    }
    // The names of types have digits.
    let words = |name: &str| name.split('.').take_while(|word| !word.contains(char::is_numeric)).join(".");
    Err(match callee.strip_prefix("llvm.") {
        Some(name) if name.starts_with("lifetime") => {
            Refusal::Operation("a local variable that lives in memory".into())
        }
        Some(name) => Refusal::Operation(format!("the operation '{}'", words(name))),
        None => Refusal::Call(format!("'{}'", demangle(&callee))),
    })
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
        Opcode::Call => match call(instruction)? {
            // Its results are lifted where they are taken out.
            Meaning::Composite(Composite::Checked { .. }, _) => {
                let is_taken_out = instruction.users().all(|user| user.is(Opcode::ExtractValue));
                return if is_taken_out { Ok(Meaning::Nothing) } else { Err(unknown()) };
            }
            meaning => meaning,
        },
        Opcode::ExtractValue => match call(instruction.operand(0)) {
            Ok(meaning @ Meaning::Composite(..))
                if instruction.operand(0).operand(0).ty().is_some_and(|ty| (8..=64).contains(&ty.bits())) =>
            {
                meaning
            }
            _ => return Err(unknown()),
        },
        Opcode::ICmp => Meaning::Plain(Op::ICmp(instruction.int_predicate()), 2),
        Opcode::FCmp => Meaning::Plain(Op::FCmp(instruction.float_predicate()), 2),
        _ => Meaning::Plain(Op::of_opcode(opcode).ok_or_else(unknown)?, instruction.operands().count()),
    };
    let operands = match meaning {
        Meaning::Nothing => return Ok(meaning),
        Meaning::Plain(_, count) => instruction.operands().take(count),
        Meaning::Composite(composite, call) => call.operands().take(composite.operands()),
        _ => instruction.operands().take(usize::MAX),
    };
    let is_access = matches!(meaning, Meaning::Load | Meaning::Store);
    for value in operands.chain([instruction]) {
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
            Meaning::Composite(composite, call) => {
                let args = call.operands().take(composite.operands()).map(|operand| self.get(operand)).collect_vec();
                composite.build(self.graph, instruction.ty().expect("checked"), &args)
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
