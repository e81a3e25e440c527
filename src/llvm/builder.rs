//! Creates instructions. One method serves scalars and vectors of every element type.

use super::bridge::*;
use super::{Block, FloatPredicate, Function, IntPredicate, Lanes, Opcode, Ty, Value};
use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMInstructionGetDebugLoc;
use llvm_sys::prelude::*;

const UNNAMED: *const std::ffi::c_char = c"".as_ptr();

pub struct Builder {
    raw: LLVMBuilderRef,
    context: LLVMContextRef,
    vscale: Option<u32>,
}

/// An entry of `llvm.loop` metadata.
pub enum LoopProperty<'a> {
    Flag(&'a str),
    Number(&'a str, u64),
    List(&'a str, &'a [LoopProperty<'a>]),
}

impl Drop for Builder {
    fn drop(&mut self) {
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

impl Builder {
    pub fn new(function: Function) -> Self {
        let context = function.context();
        Builder { raw: unsafe { LLVMCreateBuilderInContext(context) }, context, vscale: None }
    }

    /// With a `vscale`, scalable types become fixed ones of that many times their lanes.
    pub fn with_vscale(mut self, vscale: Option<u32>) -> Self {
        self.vscale = vscale;
        self
    }

    fn ty(&self, ty: Ty) -> LLVMTypeRef {
        let fixed = self.vscale.filter(|_| ty.is_scalable()).map(|vscale| ty.vector(Lanes::fixed(ty.count() * vscale)));
        fixed.unwrap_or(ty).to_llvm(self.context)
    }

    pub fn new_block(&self, before: Block, name: &str) -> Block {
        let block = Block(unsafe { LLVMInsertBasicBlockInContext(self.context, before.0, UNNAMED) });
        unsafe { LLVMSetValueName2(LLVMBasicBlockAsValue(block.0), name.as_ptr().cast(), name.len()) };
        block
    }

    pub fn at_end(&self, block: Block) {
        unsafe { LLVMPositionBuilderAtEnd(self.raw, block.0) }
    }

    pub fn before(&self, instruction: Value) {
        unsafe { LLVMPositionBuilderBefore(self.raw, instruction.0) }
    }

    /// New instructions get the source location of `instruction`.
    pub fn locate(&self, instruction: Value) {
        unsafe { LLVMSetCurrentDebugLocation2(self.raw, LLVMInstructionGetDebugLoc(instruction.0)) }
    }

    pub fn poison(&self, ty: Ty) -> Value {
        Value(unsafe { LLVMGetPoison(self.ty(ty)) })
    }

    /// Every lane gets `bits`.
    pub fn constant(&self, ty: Ty, bits: u64) -> Value {
        if bits == 0 {
            return Value(unsafe { LLVMConstNull(self.ty(ty)) });
        }
        let int = unsafe { LLVMConstInt(self.ty(Ty::int(ty.bits())), bits, 0) };
        let opcode = if ty.is_int() || ty.is_float() { Opcode::BitCast } else { Opcode::IntToPtr };
        let scalar = self.cast(opcode, Value(int), ty.scalar());
        if ty.is_vector() { self.splat(scalar, ty) } else { scalar }
    }

    pub fn constants(&self, ty: Ty, lanes: impl Iterator<Item = Option<u64>>) -> Value {
        let lane = |bits: Option<u64>| bits.map_or(self.poison(ty.scalar()), |bits| self.constant(ty.scalar(), bits)).0;
        let mut lanes: Vec<_> = lanes.map(lane).collect();
        Value(unsafe { LLVMConstVector(lanes.as_mut_ptr(), lanes.len() as u32) })
    }

    pub fn splat(&self, scalar: Value, ty: Ty) -> Value {
        let first = self.insert(self.poison(ty), scalar, self.constant(Ty::I64, 0));
        self.shuffle(first, self.poison(ty), self.constant(ty.with_bits(32), 0))
    }

    pub fn insert(&self, vector: Value, scalar: Value, lane: Value) -> Value {
        Value(unsafe { LLVMBuildInsertElement(self.raw, vector.0, scalar.0, lane.0, UNNAMED) })
    }

    pub fn extract(&self, vector: Value, lane: Value) -> Value {
        Value(unsafe { LLVMBuildExtractElement(self.raw, vector.0, lane.0, UNNAMED) })
    }

    pub fn shuffle(&self, first: Value, second: Value, picks: Value) -> Value {
        Value(unsafe { LLVMBuildShuffleVector(self.raw, first.0, second.0, picks.0, UNNAMED) })
    }

    pub fn field(&self, structure: Value, index: u32) -> Value {
        Value(unsafe { LLVMBuildExtractValue(self.raw, structure.0, index, UNNAMED) })
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        Value(unsafe { LLVMBuildBinOp(self.raw, opcode.into(), left.0, right.0, UNNAMED) })
    }

    pub fn cast(&self, opcode: Opcode, value: Value, to: Ty) -> Value {
        Value(unsafe { LLVMBuildCast(self.raw, opcode.into(), value.0, self.ty(to), UNNAMED) })
    }

    pub fn negate_float(&self, value: Value) -> Value {
        Value(unsafe { LLVMBuildFNeg(self.raw, value.0, UNNAMED) })
    }

    pub fn freeze(&self, value: Value) -> Value {
        Value(unsafe { LLVMBuildFreeze(self.raw, value.0, UNNAMED) })
    }

    pub fn compare_ints(&self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        Value(unsafe { LLVMBuildICmp(self.raw, predicate.into(), left.0, right.0, UNNAMED) })
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        Value(unsafe { LLVMBuildFCmp(self.raw, predicate.into(), left.0, right.0, UNNAMED) })
    }

    pub fn select(&self, condition: Value, yes: Value, no: Value) -> Value {
        Value(unsafe { LLVMBuildSelect(self.raw, condition.0, yes.0, no.0, UNNAMED) })
    }

    /// `pointer + index * scale`, with no claim to stay inside an object.
    pub fn offset(&self, pointer: Value, mut index: Value, scale: u64) -> Value {
        unsafe {
            let step = match scale {
                1 | 2 | 4 | 8 => self.ty(Ty::int(8 * scale as u32)),
                _ => LLVMArrayType2(self.ty(Ty::I8), scale),
            };
            Value(LLVMBuildGEP2(self.raw, step, pointer.0, &mut index.0, 1, UNNAMED))
        }
    }

    pub fn load(&self, ty: Ty, pointer: Value, alignment: u32) -> Value {
        let load = unsafe { LLVMBuildLoad2(self.raw, self.ty(ty), pointer.0, UNNAMED) };
        unsafe { LLVMSetAlignment(load, alignment) };
        Value(load)
    }

    pub fn store(&self, value: Value, pointer: Value, alignment: u32) -> Value {
        let store = unsafe { LLVMBuildStore(self.raw, value.0, pointer.0) };
        unsafe { LLVMSetAlignment(store, alignment) };
        Value(store)
    }

    /// Calls the overload of an intrinsic that has these types.
    pub fn call(&self, intrinsic: &str, result: Ty, arguments: &[Value]) -> Value {
        Value(unsafe {
            lanewise_call(self.raw, intrinsic.into(), self.ty(result), arguments.as_ptr().cast(), arguments.len())
        })
    }

    pub fn align_argument(&self, call: Value, argument: u32, alignment: u32) {
        unsafe {
            let kind = LLVMGetEnumAttributeKindForName(c"align".as_ptr(), 5);
            LLVMAddCallSiteAttribute(
                call.0,
                argument + 1,
                LLVMCreateEnumAttribute(self.context, kind, alignment.into()),
            );
        }
    }

    pub fn set_fast_math(&self, instruction: Value, bits: u32) {
        unsafe {
            if instruction.is_instruction() && LLVMCanValueUseFastMathFlags(instruction.0) != 0 {
                LLVMSetFastMathFlags(instruction.0, bits);
            }
        }
    }

    /// Gives an access the alias facts that all of `parts` have, with their scopes only if `scoped`.
    pub fn merge_alias_facts(&self, access: Value, parts: &[Value], scoped: bool) {
        if !parts.is_empty() {
            unsafe { lanewise_merge_alias_facts(access.0, parts.as_ptr().cast(), parts.len(), scoped) }
        }
    }

    pub fn phi(&self, ty: Ty) -> Value {
        Value(unsafe { LLVMBuildPhi(self.raw, self.ty(ty), UNNAMED) })
    }

    pub fn jump(&self, to: Block) -> Value {
        Value(unsafe { LLVMBuildBr(self.raw, to.0) })
    }

    /// `weights` says how often each way is taken.
    pub fn branch(&self, condition: Value, yes: Block, no: Block, weights: Option<[u64; 2]>) -> Value {
        let branch = Value(unsafe { LLVMBuildCondBr(self.raw, condition.0, yes.0, no.0) });
        if let Some(weights) = weights {
            let node = self.node("branch_weights", weights.map(|weight| self.number(weight)));
            unsafe {
                let kind = LLVMGetMDKindIDInContext(self.context, c"prof".as_ptr(), 4);
                LLVMSetMetadata(branch.0, kind, LLVMMetadataAsValue(self.context, node));
            }
        }
        branch
    }

    /// Gives the loop that `latch` closes the properties of `like`'s, plus `added`.
    pub fn tag_loop(&self, latch: Value, like: Value, added: &[LoopProperty], keep_vectorizer_hints: bool) {
        let added: Vec<_> = added.iter().map(|property| self.property(property)).collect();
        unsafe { lanewise_tag_loop(latch.0, like.0, added.as_ptr(), added.len(), keep_vectorizer_hints) }
    }

    fn property(&self, property: &LoopProperty) -> LLVMMetadataRef {
        match *property {
            LoopProperty::Flag(name) => self.node(name, []),
            LoopProperty::Number(name, value) => self.node(name, [self.number(value)]),
            LoopProperty::List(name, items) => self.node(name, items.iter().map(|item| self.property(item))),
        }
    }

    fn number(&self, value: u64) -> LLVMMetadataRef {
        unsafe { LLVMValueAsMetadata(self.constant(Ty::I32, value).0) }
    }

    fn node(&self, name: &str, operands: impl IntoIterator<Item = LLVMMetadataRef>) -> LLVMMetadataRef {
        let name = unsafe { LLVMMDStringInContext2(self.context, name.as_ptr().cast(), name.len()) };
        let mut all: Vec<_> = std::iter::once(name).chain(operands).collect();
        unsafe { LLVMMDNodeInContext2(self.context, all.as_mut_ptr(), all.len()) }
    }
}
