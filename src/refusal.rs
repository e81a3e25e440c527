//! Why code stays as it is. Each reason is the text of a missed-optimization remark.

#[derive(Clone, PartialEq, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a pragma or flag turns vectorization off")]
    Disabled,
    #[error("a pragma or an option leaves its main loop to LLVM")]
    MainLoopIsLlvms,
    #[error("its function is cold")]
    Cold,
    #[error("it seems too small a part of its function's time to be worth the code; a profile or a pragma would tell")]
    Minor,
    #[error("its strides are known only at run time, and LLVM's own check for strides of one disturbs the nest less")]
    StrideInNest,
    #[error("it branches many ways on values that do not change in it; a loop for each case would help")]
    InvariantBranches,
    #[error("it has more than {0} {1}; splitting it would help")]
    TooLarge(usize, &'static str),
    #[error("its control flow is irregular (a computed goto, a jump into it, or several ways back to its start)")]
    ControlFlow,
    #[error("it calls {0}; inlining the call, or marking a rare one as cold or unlikely, would help")]
    Call(String),
    #[error("it has a volatile or atomic access")]
    Volatile,
    #[error("it has {0}, for which Lanewise has no vector form")]
    Operation(String),
    #[error("it works on vectors already")]
    Vectorized,
    #[error(
        "each iteration needs a value that the one before computes, in a way that cannot be regrouped; \
             a loop of its own for that value would free the rest"
    )]
    Recurrence,
    #[error(
        "regrouping its floating-point reduction would change the result; \
             '#pragma clang fp reassociate(on)' allows that"
    )]
    FloatOrder,
    #[error(
        "an iteration depends, through memory, on one that comes just before it; \
             a loop of its own for that statement would free the rest"
    )]
    Dependence,
    #[error("it updates a histogram, whose bins take scalar code, and does too little else to gain")]
    Histogram,
    #[error("a store may overlap an access whose extent is unknown; 'restrict' on the pointers would help")]
    UnknownExtent,
    #[error("an index may wrap around; a signed or 64-bit index would help")]
    WrappingIndex,
    #[error("its number of iterations cannot be computed; computing the bound before the loop would help")]
    Uncounted,
    #[error("a sanitizer must see each access")]
    Sanitized,
    #[error(
        "it can leave early, and each scan starts where the last one ended, so scans are likely to be short; \
             a profile would tell"
    )]
    ChainedScan,
    #[error("the next iteration's terms wait for its result, which vectors would delay")]
    OnRecurrence,
    #[error("it can leave early and has an inner loop; a loop of its own for the exit test would help")]
    ExitInNest,
    #[error("this target has no vector instruction for part of it; masks need SVE, which -mcpu can turn on")]
    Target,
    #[error("LLVM's own vectorizer does as well on a target without SVE")]
    LeftToLlvm,
    #[error(
        "it needs run-time checks and a scalar copy, which costs size at -Os; \
             'restrict' on the pointers would help"
    )]
    SizeOfChecks,
    #[error("it needs a scalar copy, which costs size at -Os; '#pragma clang loop vectorize(enable)' would force it")]
    SizeOfCopy,
    #[error("its inner loop is the better one to vectorize")]
    InnerLoop,
    #[error("it would not be faster (modelled speed-up {0:.2})")]
    Unprofitable(f32),
    #[error("it would gain too little (modelled speed-up {0:.2}) for the code that it takes; a pragma would force it")]
    Growth(f32),
    #[error("too few of its values are alike")]
    NoGroup,
    #[error("LLVM's own SLP vectorizer does as well")]
    LeftToSlp,
    #[error("the straight-line code in its body is the better part to vectorize")]
    BodyIsBetter,
    #[error("the option 'limit' is reached")]
    Limit,
}
