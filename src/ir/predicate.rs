//! Turns comparisons around.

use crate::llvm::{FloatPredicate, IntPredicate};

pub trait PredicateExt: Copy {
    /// For the operands in the other order.
    fn swapped(self) -> Self;
    fn inverse(self) -> Self;
}

impl PredicateExt for IntPredicate {
    fn swapped(self) -> Self {
        use IntPredicate::*;
        partner(self, &[(ULT, UGT), (ULE, UGE), (SLT, SGT), (SLE, SGE)])
    }

    fn inverse(self) -> Self {
        use IntPredicate::*;
        partner(self, &[(EQ, NE), (ULT, UGE), (ULE, UGT), (SLT, SGE), (SLE, SGT)])
    }
}

impl PredicateExt for FloatPredicate {
    fn swapped(self) -> Self {
        use FloatPredicate::*;
        partner(self, &[(OLT, OGT), (OLE, OGE), (ULT, UGT), (ULE, UGE)])
    }

    fn inverse(self) -> Self {
        use FloatPredicate::*;
        let order = [(OLT, UGE), (OLE, UGT), (OGT, ULE), (OGE, ULT)];
        partner(self, &[order, [(OEQ, UNE), (ONE, UEQ), (ORD, UNO), (PredicateTrue, PredicateFalse)]].concat())
    }
}

fn partner<T: Copy + PartialEq>(of: T, pairs: &[(T, T)]) -> T {
    let both_ways = pairs.iter().flat_map(|&(first, second)| [(first, second), (second, first)]);
    both_ways.into_iter().find(|&(first, _)| first == of).map_or(of, |(_, second)| second)
}
