//! LLVM's intrinsics that are several lane-wise operations.

use crate::ir::IntPredicate::{NE, SGT, SLT, UGT, ULT};
use crate::ir::{Graph, NodeId, Op, Ty};

#[derive(Clone, Copy)]
pub enum Composite {
    /// Rounds in this way, and converts to an integer. Out of range that is unspecified, and AArch64 saturates.
    Rounding(Op),
    /// Minus one, zero or one.
    Order { signed: bool },
    /// Has two results: the wrapped value, and whether it wrapped.
    Checked { op: Op, signed: bool },
}

pub const COMPOSITES: [(&str, Composite); 12] = [
    ("llvm.lrint", Composite::Rounding(Op::Rint)),
    ("llvm.llrint", Composite::Rounding(Op::Rint)),
    ("llvm.lround", Composite::Rounding(Op::Round)),
    ("llvm.llround", Composite::Rounding(Op::Round)),
    ("llvm.scmp", Composite::Order { signed: true }),
    ("llvm.ucmp", Composite::Order { signed: false }),
    ("llvm.sadd.with.overflow", Composite::Checked { op: Op::Add, signed: true }),
    ("llvm.uadd.with.overflow", Composite::Checked { op: Op::Add, signed: false }),
    ("llvm.ssub.with.overflow", Composite::Checked { op: Op::Sub, signed: true }),
    ("llvm.usub.with.overflow", Composite::Checked { op: Op::Sub, signed: false }),
    ("llvm.smul.with.overflow", Composite::Checked { op: Op::Mul, signed: true }),
    ("llvm.umul.with.overflow", Composite::Checked { op: Op::Mul, signed: false }),
];

impl Composite {
    pub fn operands(self) -> usize {
        if let Composite::Rounding(_) = self { 1 } else { 2 }
    }

    /// The result of type `ty`.
    pub fn build(self, graph: &mut Graph, ty: Ty, args: &[NodeId]) -> NodeId {
        let (a, b) = (args[0], args[args.len() - 1]);
        match self {
            Composite::Rounding(op) => {
                let rounded = graph.make(op, graph.ty(a), &[a]);
                graph.make(Op::FpToSiSat, ty, &[rounded])
            }
            Composite::Order { signed } => {
                let [less, more] = if signed { [SLT, SGT] } else { [ULT, UGT] }.map(|predicate| {
                    let holds = graph.compare(predicate, a, b);
                    graph.resize(holds, ty.bits(), true)
                });
                graph.sub(less, more)
            }
            Composite::Checked { op, .. } if !ty.is_bool() => graph.binary(op, a, b),
            Composite::Checked { op: Op::Mul, signed } => {
                let (high, low) = (graph.binary(Op::MulHigh { signed }, a, b), graph.mul(a, b));
                let top = i64::from(graph.bits(a)) - 1;
                let extension = if signed { graph.with(Op::AShr, low, top) } else { graph.int_like(a, 0) };
                graph.compare(NE, high, extension)
            }
            Composite::Checked { op, signed } => {
                let saturating = [[Op::UAddSat, Op::SAddSat], [Op::USubSat, Op::SSubSat]];
                let clamped = graph.binary(saturating[usize::from(op == Op::Sub)][usize::from(signed)], a, b);
                let wrapped = graph.binary(op, a, b);
                graph.compare(NE, clamped, wrapped)
            }
        }
    }
}
