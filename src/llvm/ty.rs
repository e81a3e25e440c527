//! The LLVM types that Lanewise works with, as plain data.

use llvm_sys::LLVMTypeKind as Kind;
use llvm_sys::core::*;
use llvm_sys::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Elem {
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    Ptr,
    Void,
}

/// A number of lanes; if scalable, times `vscale`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Lanes {
    pub count: u32,
    pub scalable: bool,
}

impl Lanes {
    pub const fn fixed(count: u32) -> Self {
        Lanes { count, scalable: false }
    }

    pub const fn scalable(count: u32) -> Self {
        Lanes { count, scalable: true }
    }

    pub fn with_count(self, count: u32) -> Self {
        Lanes { count, ..self }
    }
}

/// A scalar, a vector, or a structure of `fields` equal vectors.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Ty {
    pub elem: Elem,
    pub lanes: Option<Lanes>,
    pub fields: u32,
}

impl Ty {
    pub const BOOL: Ty = Ty::int(1);
    pub const I8: Ty = Ty::int(8);
    pub const I32: Ty = Ty::int(32);
    pub const I64: Ty = Ty::int(64);
    pub const PTR: Ty = Ty::of(Elem::Ptr);
    pub const VOID: Ty = Ty::of(Elem::Void);

    pub const fn of(elem: Elem) -> Ty {
        Ty { elem, lanes: None, fields: 1 }
    }

    pub const fn int(bits: u32) -> Ty {
        Ty::of(Elem::Int(bits))
    }

    /// The width of one lane.
    pub fn bits(self) -> u32 {
        match self.elem {
            Elem::Int(bits) => bits,
            Elem::Half | Elem::BFloat => 16,
            Elem::Float => 32,
            Elem::Double | Elem::Ptr => 64,
            Elem::Void => 0,
        }
    }

    pub fn bytes(self) -> i64 {
        i64::from(self.bits() / 8)
    }

    pub fn count(self) -> u32 {
        self.lanes.map_or(1, |lanes| lanes.count)
    }

    pub fn is_vector(self) -> bool {
        self.lanes.is_some()
    }

    pub fn is_scalable(self) -> bool {
        self.lanes.is_some_and(|lanes| lanes.scalable)
    }

    pub fn is_int(self) -> bool {
        matches!(self.elem, Elem::Int(_))
    }

    pub fn is_bool(self) -> bool {
        self.elem == Elem::Int(1)
    }

    pub fn is_float(self) -> bool {
        matches!(self.elem, Elem::Half | Elem::BFloat | Elem::Float | Elem::Double)
    }

    pub fn scalar(self) -> Ty {
        Ty::of(self.elem)
    }

    pub fn vector(self, lanes: Lanes) -> Ty {
        Ty { lanes: Some(lanes), ..self }
    }

    pub fn with_count(self, count: u32) -> Ty {
        self.vector(Lanes { count, scalable: self.is_scalable() })
    }

    /// The same lanes, holding the elements of `other`.
    pub fn holding(self, other: Ty) -> Ty {
        Ty { elem: other.elem, ..self }
    }

    pub fn with_bits(self, bits: u32) -> Ty {
        self.holding(Ty::int(bits))
    }

    pub(super) fn from_llvm(ty: LLVMTypeRef) -> Option<Ty> {
        unsafe {
            Some(Ty::of(match LLVMGetTypeKind(ty) {
                Kind::LLVMIntegerTypeKind => {
                    let bits = LLVMGetIntTypeWidth(ty);
                    matches!(bits, 1 | 8 | 16 | 32 | 64 | 128).then_some(Elem::Int(bits))?
                }
                Kind::LLVMHalfTypeKind => Elem::Half,
                Kind::LLVMBFloatTypeKind => Elem::BFloat,
                Kind::LLVMFloatTypeKind => Elem::Float,
                Kind::LLVMDoubleTypeKind => Elem::Double,
                Kind::LLVMVoidTypeKind => Elem::Void,
                Kind::LLVMPointerTypeKind if LLVMGetPointerAddressSpace(ty) == 0 => Elem::Ptr,
                Kind::LLVMVectorTypeKind => {
                    return Some(Ty::from_llvm(LLVMGetElementType(ty))?.vector(Lanes::fixed(LLVMGetVectorSize(ty))));
                }
                _ => return None,
            }))
        }
    }

    pub(super) fn to_llvm(self, context: LLVMContextRef) -> LLVMTypeRef {
        unsafe {
            let elem = match self.elem {
                Elem::Int(bits) => LLVMIntTypeInContext(context, bits),
                Elem::Half => LLVMHalfTypeInContext(context),
                Elem::BFloat => LLVMBFloatTypeInContext(context),
                Elem::Float => LLVMFloatTypeInContext(context),
                Elem::Double => LLVMDoubleTypeInContext(context),
                Elem::Ptr => LLVMPointerTypeInContext(context, 0),
                Elem::Void => LLVMVoidTypeInContext(context),
            };
            let field = match self.lanes {
                None => elem,
                Some(Lanes { count, scalable: true }) => LLVMScalableVectorType(elem, count),
                Some(Lanes { count, scalable: false }) => LLVMVectorType(elem, count),
            };
            match self.fields {
                1 => field,
                count => LLVMStructTypeInContext(context, vec![field; count as usize].as_mut_ptr(), count, 0),
            }
        }
    }
}
