//! The operations of regions and plans.

use super::Intrinsic;
use crate::llvm::{FloatPredicate, IntPredicate, Opcode, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct MemId(pub(super) u32);

/// An interned list of numbers, some of which nobody cares about.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ListId(pub(super) u32);

/// Operands are given in brackets where they are not LLVM's.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    /// These bits in every lane.
    Const(u64),
    Consts(ListId),
    Poison,
    /// Stands for what the target cannot do. A plan that needs it has no price.
    Unsupported,
    /// An LLVM value that is at hand where the plan starts.
    Input(Value),
    /// A value carried around a loop, or a block's parameter.
    Phi(u32),

    // ---- Lane by lane ----
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    /// On booleans, `And` and `Or` short-circuit: the first operand shields against poison in the second.
    And,
    Or,
    Xor,
    Shl,
    LShr,
    AShr,
    SMin,
    SMax,
    UMin,
    UMax,
    Abs,
    SAddSat,
    UAddSat,
    SSubSat,
    USubSat,
    /// `(a + b + round) >> 1` without overflow.
    Average {
        signed: bool,
        round: bool,
    },
    /// The distance between two numbers, as an unsigned one.
    AbsDiff {
        signed: bool,
    },
    MulHigh {
        signed: bool,
    },
    /// The high half of twice the signed product, rounded or not; never of two least values.
    DoubledMulHigh {
        round: bool,
    },
    PopCount,
    LeadingZeros,
    TrailingZeros,
    ByteSwap,
    BitReverse,
    FunnelLeft,
    FunnelRight,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FNeg,
    FAbs,
    Fma,
    FMulAdd,
    Sqrt,
    CopySign,
    MinNum,
    MaxNum,
    Minimum,
    Maximum,
    Floor,
    Ceil,
    FTrunc,
    Round,
    RoundEven,
    Rint,
    NearbyInt,
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    Select,
    Freeze,
    Trunc,
    ZExt,
    SExt,
    FpTrunc,
    FpExt,
    FpToSi,
    FpToUi,
    FpToSiSat,
    FpToUiSat,
    SiToFp,
    UiToFp,
    PtrToInt,
    IntToPtr,
    BitCast,
    /// [pointer, 64-bit index]: the pointer plus the index times this many bytes.
    Offset(u64),

    // ---- Memory ----
    /// [address, predicate]; zero in the other lanes.
    Load(MemId),
    /// [address, predicate, value]
    Store(MemId),
    /// [address]: read once, where the plan starts.
    EntryLoad(MemId),

    // ---- In regions only ----
    /// The number of the iteration in this lane, from zero.
    Iteration,
    /// The same for an inner loop. All lanes that are still in it agree.
    Counter(u32),
    /// The number of earlier iterations in which a condition held; see [`super::Idiom::Tally`].
    Tally(u32),
    /// [start, step, counter]: `start + step * counter`.
    Induction,
    /// [predicate, divisor], inside this many inner loops: one in the lanes that do not divide.
    Divisor(u32),
    /// [value, condition to repeat]: the value in the lane's last iteration of an inner loop.
    Last(u32),
    /// [predicate, value] or [predicate, factor, factor]: what an iteration adds to a reduction. The operands may be
    /// narrower than the sum, and are then extended with these signs.
    Term([bool; 2]),
    /// In the value of a store: what its address holds until then.
    Held(u32),
    /// [limit]: whether the number of the iteration is less, as a signed number.
    Below,
    /// [phi]: the value of an [`super::Idiom::Scan`] after this iteration.
    Running,
    /// [scalars]: lane `l` gets operand `l` modulo their number.
    PerLane,
    /// [values]: in each group of as many lanes as the list is long, lane `l` gets entry `list[l]` of the operands'
    /// groups laid end to end.
    Pick(ListId),
    /// [index]: its entry in the list, or zero past the end of a list of bytes.
    Lookup(ListId),

    /// [byte, the same test in other operations]: whether the byte is in the list of at most sixteen.
    InSet(ListId),

    // ---- In plans only ----
    /// This many times `vscale`.
    Scaled(i64),
    Splat,
    /// [vector, vector]
    Shuffle(ListId),
    /// [vector, lane]
    Extract,
    /// [vector, scalar, lane]
    Insert,
    /// [vector]: the lanes from this one on.
    Slice(u32),
    /// [vectors]
    Concat,
    /// [scalable vector, fixed vector]: the first with its low lanes replaced by the second.
    Embed,
    Field(u32),
    Call(Intrinsic),
    /// A call that keeps its place among the memory accesses.
    Effect(Intrinsic, MemId),
}

macro_rules! instructions {
    ($($op:ident = $opcode:ident),*) => {
        impl Op {
            pub fn of_opcode(opcode: Opcode) -> Option<Op> {
                match opcode { $(Opcode::$opcode => Some(Op::$op),)* _ => None }
            }

            /// For an operation that is one LLVM instruction with the same operands.
            pub fn opcode(self) -> Option<Opcode> {
                match self { $(Op::$op => Some(Opcode::$opcode),)* _ => None }
            }
        }
    };
}

instructions! {
    Add = Add, Sub = Sub, Mul = Mul, UDiv = UDiv, SDiv = SDiv, URem = URem, SRem = SRem, And = And, Or = Or, Xor = Xor,
    Shl = Shl, LShr = LShr, AShr = AShr, FAdd = FAdd, FSub = FSub, FMul = FMul, FDiv = FDiv, FNeg = FNeg,
    Select = Select, Freeze = Freeze, Trunc = Trunc, ZExt = ZExt, SExt = SExt, FpTrunc = FPTrunc, FpExt = FPExt,
    FpToSi = FPToSI, FpToUi = FPToUI, SiToFp = SIToFP, UiToFp = UIToFP, PtrToInt = PtrToInt, IntToPtr = IntToPtr,
    BitCast = BitCast
}

/// The lane-wise operations that are one of LLVM's intrinsics, with their numbers of operands.
pub const NAMED: &[(Op, &str, usize)] = &[
    (Op::SAddSat, "llvm.sadd.sat", 2),
    (Op::UAddSat, "llvm.uadd.sat", 2),
    (Op::SSubSat, "llvm.ssub.sat", 2),
    (Op::USubSat, "llvm.usub.sat", 2),
    (Op::FpToSiSat, "llvm.fptosi.sat", 1),
    (Op::FpToUiSat, "llvm.fptoui.sat", 1),
    (Op::SMin, "llvm.smin", 2),
    (Op::SMax, "llvm.smax", 2),
    (Op::UMin, "llvm.umin", 2),
    (Op::UMax, "llvm.umax", 2),
    (Op::Abs, "llvm.abs", 1),
    (Op::PopCount, "llvm.ctpop", 1),
    (Op::LeadingZeros, "llvm.ctlz", 1),
    (Op::TrailingZeros, "llvm.cttz", 1),
    (Op::ByteSwap, "llvm.bswap", 1),
    (Op::BitReverse, "llvm.bitreverse", 1),
    (Op::FunnelLeft, "llvm.fshl", 3),
    (Op::FunnelRight, "llvm.fshr", 3),
    (Op::FAbs, "llvm.fabs", 1),
    (Op::Fma, "llvm.fma", 3),
    (Op::FMulAdd, "llvm.fmuladd", 3),
    (Op::Sqrt, "llvm.sqrt", 1),
    (Op::CopySign, "llvm.copysign", 2),
    (Op::MinNum, "llvm.minnum", 2),
    (Op::MaxNum, "llvm.maxnum", 2),
    (Op::Minimum, "llvm.minimum", 2),
    (Op::Maximum, "llvm.maximum", 2),
    (Op::Floor, "llvm.floor", 1),
    (Op::Ceil, "llvm.ceil", 1),
    (Op::FTrunc, "llvm.trunc", 1),
    (Op::Round, "llvm.round", 1),
    (Op::RoundEven, "llvm.roundeven", 1),
    (Op::Rint, "llvm.rint", 1),
    (Op::NearbyInt, "llvm.nearbyint", 1),
];

impl Op {
    pub fn is_commutative(self) -> bool {
        use Op::*;
        self.is_associative()
            || matches!(
                self,
                SAddSat | UAddSat | Average { .. } | AbsDiff { .. } | MulHigh { .. } | DoubledMulHigh { .. }
            )
    }

    /// Floating-point operations need the right flags too.
    pub fn is_associative(self) -> bool {
        self.reducer().is_some()
    }

    /// Whether combining a value twice is the same as once.
    pub fn is_idempotent(self) -> bool {
        self.is_associative() && !matches!(self, Op::Add | Op::Mul | Op::Xor | Op::FAdd | Op::FMul)
    }

    /// Whether LLVM has it as one instruction or intrinsic, for scalars and vectors alike.
    pub fn is_llvms(self) -> bool {
        self.opcode().is_some()
            || matches!(self, Op::ICmp(_) | Op::FCmp(_))
            || NAMED.iter().any(|named| named.0 == self)
    }

    /// Whether it must be widened before it can be emitted.
    pub fn is_for_regions(self) -> bool {
        use Op::*;
        matches!(self, Iteration | Counter(_) | Tally(_) | Induction | Divisor(_) | Last(_) | Term(_) | Held(_))
            || matches!(self, Below | Running | PerLane | Pick(_) | Lookup(_) | InSet(_))
    }

    /// Whether it is emitted as one of Arm's own intrinsics.
    pub fn is_arms(self) -> bool {
        match self {
            Op::Call(intrinsic) | Op::Effect(intrinsic, _) => intrinsic.name().contains("aarch64"),
            _ => matches!(self, Op::DoubledMulHigh { .. }),
        }
    }

    pub fn is_division(self) -> bool {
        matches!(self, Op::UDiv | Op::SDiv | Op::URem | Op::SRem)
    }

    pub fn is_cast(self) -> bool {
        use Op::*;
        matches!(self, Trunc | ZExt | SExt | FpTrunc | FpExt | FpToSi | FpToUi | FpToSiSat | FpToUiSat)
            || matches!(self, SiToFp | UiToFp | PtrToInt | IntToPtr | BitCast)
    }

    pub fn extension(signed: bool) -> Op {
        if signed { Op::SExt } else { Op::ZExt }
    }

    /// The intrinsic that folds a vector's lanes with this operation.
    pub fn reducer(self) -> Option<Intrinsic> {
        use Intrinsic::*;
        Some(match self {
            Op::Add => ReduceAdd,
            Op::Mul => ReduceMul,
            Op::And => ReduceAnd,
            Op::Or => ReduceOr,
            Op::Xor => ReduceXor,
            Op::SMin => ReduceSMin,
            Op::SMax => ReduceSMax,
            Op::UMin => ReduceUMin,
            Op::UMax => ReduceUMax,
            Op::FAdd => ReduceFAdd,
            Op::FMul => ReduceFMul,
            Op::MinNum => ReduceMinNum,
            Op::MaxNum => ReduceMaxNum,
            Op::Minimum => ReduceMinimum,
            Op::Maximum => ReduceMaximum,
            _ => return None,
        })
    }

    /// For a comparison under which a value replaces the best so far: the operation that finds that best, and whether
    /// an equal value leaves it alone.
    pub fn extreme(self) -> Option<(Op, bool)> {
        use {FloatPredicate as F, IntPredicate::*};
        Some(match self {
            Op::ICmp(predicate @ (SLT | SLE)) => (Op::SMin, predicate == SLT),
            Op::ICmp(predicate @ (SGT | SGE)) => (Op::SMax, predicate == SGT),
            Op::ICmp(predicate @ (ULT | ULE)) => (Op::UMin, predicate == ULT),
            Op::ICmp(predicate @ (UGT | UGE)) => (Op::UMax, predicate == UGT),
            Op::FCmp(predicate @ (F::OLT | F::OLE | F::ULT | F::ULE)) => {
                (Op::Minimum, matches!(predicate, F::OLT | F::ULT))
            }
            Op::FCmp(predicate @ (F::OGT | F::OGE | F::UGT | F::UGE)) => {
                (Op::Maximum, matches!(predicate, F::OGT | F::UGT))
            }
            _ => return None,
        })
    }

    pub fn mem(self) -> Option<MemId> {
        match self {
            Op::Load(mem) | Op::Store(mem) | Op::EntryLoad(mem) | Op::Effect(_, mem) => Some(mem),
            _ => None,
        }
    }
}
