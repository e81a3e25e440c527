//! What an operation may assume.

use crate::llvm::Value;

/// LLVM's fast-math bits, and the wrap flags that the scalar code had. Wrap flags serve the analyses alone: they hold
/// only for active lanes in the scalar order, so they are never emitted.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Flags(u32);

impl Flags {
    pub const NONE: Flags = Flags(0);
    pub const REASSOCIATE: Flags = Flags(1);
    pub const NO_NANS: Flags = Flags(2);
    pub const NO_INFINITIES: Flags = Flags(4);
    pub const NO_SIGNED_ZEROS: Flags = Flags(8);
    pub const CONTRACT: Flags = Flags(32);
    pub const FAST: Flags = Flags(127);
    pub const NO_WRAP: Flags = Flags(3 << 7);

    pub fn of(instruction: Value) -> Flags {
        let wrap = |signed| if instruction.has_no_wrap(signed) { Flags::no_wrap(signed) } else { Flags::NONE };
        Flags(instruction.fast_math()).with(wrap(false)).with(wrap(true))
    }

    pub fn no_wrap(signed: bool) -> Flags {
        Flags(128 << u32::from(signed))
    }

    pub fn has(self, all: Flags) -> bool {
        self.0 & all.0 == all.0
    }

    pub fn with(self, more: Flags) -> Flags {
        Flags(self.0 | more.0)
    }

    pub fn without(self, less: Flags) -> Flags {
        Flags(self.0 & !less.0)
    }

    pub fn common(self, other: Flags) -> Flags {
        Flags(self.0 & other.0)
    }

    pub fn fast_math(self) -> u32 {
        self.common(Flags::FAST).0
    }
}
