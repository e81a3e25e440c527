//! Values, instructions and basic blocks.

use super::bridge::*;
use super::{FloatPredicate, IntPredicate, Opcode, Ty};
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMAtomicOrdering, LLVMTypeKind};
use std::iter::successors;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value(pub(super) LLVMValueRef);

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Block(pub(super) LLVMBasicBlockRef);

impl Value {
    pub(super) fn new(raw: LLVMValueRef) -> Option<Value> {
        (!raw.is_null()).then_some(Value(raw))
    }

    /// `None` for a type that Lanewise does not handle.
    pub fn ty(self) -> Option<Ty> {
        Ty::from_llvm(unsafe { LLVMTypeOf(self.0) })
    }

    pub fn is_vector(self) -> bool {
        let kind = unsafe { LLVMGetTypeKind(LLVMTypeOf(self.0)) };
        matches!(kind, LLVMTypeKind::LLVMVectorTypeKind | LLVMTypeKind::LLVMScalableVectorTypeKind)
    }

    pub fn name(self) -> String {
        let mut size = 0;
        unsafe { read(LLVMGetValueName2(self.0, &mut size), size) }
    }

    /// The bits of a scalar integer or floating-point constant.
    pub fn constant_bits(self) -> Option<u64> {
        let mut bits = 0;
        unsafe { lanewise_constant_bits(self.0, &mut bits) }.then_some(bits)
    }

    pub fn is_undefined(self) -> bool {
        unsafe { LLVMIsUndef(self.0) != 0 }
    }

    pub fn is_instruction(self) -> bool {
        unsafe { !LLVMIsAInstruction(self.0).is_null() }
    }

    /// Of an instruction or a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        unsafe {
            if self.is_instruction() {
                Some(LLVMGetInstructionOpcode(self.0).into())
            } else {
                Value::new(LLVMIsAConstantExpr(self.0)).map(|_| LLVMGetConstOpcode(self.0).into())
            }
        }
    }

    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    pub fn block(self) -> Option<Block> {
        self.is_instruction().then(|| Block(unsafe { LLVMGetInstructionParent(self.0) }))
    }

    pub fn next(self) -> Option<Value> {
        Value::new(unsafe { LLVMGetNextInstruction(self.0) })
    }

    pub fn operand(self, index: u32) -> Value {
        Value(unsafe { LLVMGetOperand(self.0, index) })
    }

    pub fn operands(self) -> impl Iterator<Item = Value> {
        (0..unsafe { LLVMGetNumOperands(self.0) } as u32).map(move |index| self.operand(index))
    }

    /// One entry for each use.
    pub fn users(self) -> impl Iterator<Item = Value> {
        let present = |used: LLVMUseRef| (!used.is_null()).then_some(used);
        successors(present(unsafe { LLVMGetFirstUse(self.0) }), move |&used| present(unsafe { LLVMGetNextUse(used) }))
            .map(|used| Value(unsafe { LLVMGetUser(used) }))
    }

    /// Of a phi.
    pub fn incoming(self) -> impl Iterator<Item = (Block, Value)> {
        (0..unsafe { LLVMCountIncoming(self.0) })
            .map(move |i| unsafe { (Block(LLVMGetIncomingBlock(self.0, i)), Value(LLVMGetIncomingValue(self.0, i))) })
    }

    pub fn incoming_from(self, block: Block) -> Option<Value> {
        self.incoming().find(|&(from, _)| from == block).map(|(_, value)| value)
    }

    /// The value that selects a successor of a branch or switch.
    pub fn condition(self) -> Option<Value> {
        let conditional = self.is(Opcode::Switch) || self.is(Opcode::Br) && unsafe { LLVMIsConditional(self.0) } != 0;
        conditional
            .then(|| if self.is(Opcode::Br) { Value(unsafe { LLVMGetCondition(self.0) }) } else { self.operand(0) })
    }

    /// The constant that sends a switch to its successor number `index`, which is not the default.
    pub fn case(self, index: u32) -> Value {
        Value(unsafe { LLVMGetSwitchCaseValue(self.0, index) })
    }

    pub fn int_predicate(self) -> IntPredicate {
        unsafe { LLVMGetICmpPredicate(self.0) }.into()
    }

    pub fn float_predicate(self) -> FloatPredicate {
        unsafe { LLVMGetFCmpPredicate(self.0) }.into()
    }

    /// LLVM's fast-math bits.
    pub fn fast_math(self) -> u32 {
        unsafe { if LLVMCanValueUseFastMathFlags(self.0) != 0 { LLVMGetFastMathFlags(self.0) } else { 0 } }
    }

    /// `nsw` or `nuw`; a disjoint `or` and a `zext nneg` have both.
    pub fn has_no_wrap(self, signed: bool) -> bool {
        self.is_instruction() && unsafe { lanewise_has_no_wrap(self.0, signed) }
    }

    /// Of a load or store.
    pub fn alignment(self) -> u32 {
        unsafe { LLVMGetAlignment(self.0) }
    }

    /// Whether a load or store is neither volatile nor atomic.
    pub fn is_plain_access(self) -> bool {
        unsafe {
            LLVMGetVolatile(self.0) == 0 && LLVMGetOrdering(self.0) == LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
        }
    }

    /// The name of the function that a direct call calls.
    pub fn callee(self) -> Option<String> {
        let callee = self.is(Opcode::Call).then(|| unsafe { LLVMIsAFunction(LLVMGetCalledValue(self.0)) })?;
        Value::new(callee).map(Value::name)
    }

    pub fn touches_memory(self) -> bool {
        unsafe { lanewise_touches_memory(self.0) }
    }

    /// Whether the next instruction always runs after this one.
    pub fn always_continues(self) -> bool {
        unsafe { lanewise_always_continues(self.0) }
    }

    pub fn has_metadata(self, kind: &str) -> bool {
        unsafe {
            let kind = LLVMGetMDKindIDInContext(LLVMGetValueContext(self.0), kind.as_ptr().cast(), kind.len() as u32);
            !LLVMGetMetadata(self.0, kind).is_null()
        }
    }

    pub fn add_incoming(self, mut from: Block, mut value: Value) {
        unsafe { LLVMAddIncoming(self.0, &mut value.0, &mut from.0, 1) }
    }

    pub fn set_operand(self, index: u32, value: Value) {
        unsafe { LLVMSetOperand(self.0, index, value.0) }
    }

    pub fn replace_with(self, other: Value) {
        unsafe { LLVMReplaceAllUsesWith(self.0, other.0) }
    }

    /// Also deletes the operands that this leaves unused.
    pub fn erase_with_operands(self) {
        unsafe { lanewise_erase_with_operands(self.0) }
    }

    /// Moves this instruction and those after it to a new block, to which the old one jumps.
    pub fn split_before(self) -> Block {
        Block(unsafe { lanewise_split_before(self.0) })
    }
}

impl Block {
    pub fn instructions(self) -> impl Iterator<Item = Value> {
        successors(Value::new(unsafe { LLVMGetFirstInstruction(self.0) }), |value| value.next())
    }

    pub fn phis(self) -> impl Iterator<Item = Value> {
        self.instructions().take_while(|value| value.is(Opcode::Phi))
    }

    pub fn terminator(self) -> Value {
        Value(unsafe { LLVMGetBasicBlockTerminator(self.0) })
    }

    /// One entry for each edge.
    pub fn successors(self) -> impl Iterator<Item = Block> {
        let end = self.terminator().0;
        (0..unsafe { LLVMGetNumSuccessors(end) }).map(move |index| Block(unsafe { LLVMGetSuccessor(end, index) }))
    }

    /// One entry for each edge.
    pub fn predecessors(self) -> impl Iterator<Item = Block> {
        Value(unsafe { LLVMBasicBlockAsValue(self.0) }).users().filter_map(Value::block)
    }

    /// Sends the edges to `old` to `new`, and leaves all phis as they are.
    pub fn redirect(self, old: Block, new: Block) {
        for (index, _) in self.successors().enumerate().filter(|&(_, to)| to == old) {
            unsafe { LLVMSetSuccessor(self.terminator().0, index as u32, new.0) }
        }
    }

    pub fn rename_predecessor(self, from: Block, to: Block) {
        unsafe { lanewise_rename_predecessor(self.0, from.0, to.0) }
    }

    /// Drops one edge from `from` out of the phis.
    pub fn forget_predecessor(self, from: Block) {
        unsafe { lanewise_forget_predecessor(self.0, from.0) }
    }
}
