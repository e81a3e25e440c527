//! The passes: what each takes on, and in which order. Each plans without touching the IR, and then emits.

mod blocks;
mod chains;
mod loops;
mod remainder;
mod worth;

use crate::ir::Set;
use crate::llvm::{Block, Function, Loop, Remark, Source, Value, plugin};
use crate::options::Options;
use crate::refusal::Refusal;
use crate::target::Target;
use std::cell::{Cell, RefCell};
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Once};

/// Graphs are walked recursively, and the limits on their size keep that within this much stack.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Loop,
    Tail,
    Reduce,
    Pack,
    PrintReductions,
}

impl Pass {
    fn name(self) -> &'static CStr {
        match self {
            Pass::Loop => c"lanewise-loop",
            Pass::Tail => c"lanewise-tail",
            Pass::Reduce | Pass::PrintReductions => c"lanewise-reduce",
            Pass::Pack => c"lanewise-pack",
        }
    }
}

fn passes(name: &str) -> Option<&'static [Pass]> {
    Some(match name {
        "lanewise" => &[Pass::Loop, Pass::Tail, Pass::Pack, Pass::Reduce],
        "lanewise-start" => &[Pass::Loop, Pass::Pack, Pass::Reduce],
        "lanewise-loop" => &[Pass::Loop],
        "lanewise-reduce" => &[Pass::Reduce],
        "lanewise-pack" => &[Pass::Pack],
        "print<lanewise-reduce>" => &[Pass::PrintReductions],
        "lanewise-tail" | "lanewise-end" => &[Pass::Tail],
        _ => return None,
    })
}

pub fn exists(name: &str) -> bool {
    passes(name).is_some()
}

/// At -O2, -O3 and -Os.
pub fn runs_at(speed: u32, size: u32) -> bool {
    speed >= 2 && size < 2
}

thread_local! {
    static PANIC: RefCell<String> = RefCell::default();
    /// Inlining and unrolling copy code, and one refusal is enough for all copies.
    static REFUSED: RefCell<Set<(Source, String)>> = RefCell::default();
}

static OPTIONS: LazyLock<Result<Options, String>> = LazyLock::new(|| {
    // A panic becomes one of LLVM's diagnostics. The hook belongs to our own copy of the standard library.
    std::panic::set_hook(Box::new(|panic| PANIC.set(panic.to_string().replace('\n', " "))));
    // Another plugin may have set a logger up.
    let _ = env_logger::Builder::from_env(env_logger::Env::new().filter_or("LANEWISE_LOG", "off"))
        .format_timestamp(None)
        .try_init();
    format!("{},{}", std::env::var("LANEWISE").unwrap_or_default(), plugin::command_line_options()).parse()
});

/// What the passes share while they work on one function.
struct Job {
    function: Function,
    target: Target,
    options: Options,
    /// Whether LLVM's vectorizers run around us.
    in_pipeline: bool,
    /// `-fno-vectorize`
    forced_loops_only: bool,
    /// `-fno-slp-vectorize`
    no_slp: bool,
    /// Blocks that are no straight-line code to work on: our own, and those of loops that LLVM may yet vectorize.
    reserved: RefCell<Set<Block>>,
    changed: Cell<bool>,
    /// While this is set, the function may be half rewritten.
    emitting: Cell<bool>,
}

/// Returns whether the function changed. `pipeline` is LLVM's own, if we are part of it.
pub fn run(name: &str, pipeline: &str, function: Function) -> bool {
    static REPORTED: Once = Once::new();
    let options = match &*OPTIONS {
        Ok(options) => options,
        Err(message) => {
            REPORTED.call_once(|| function.error(message));
            return false;
        }
    };
    let Some(target) = Target::of(function, options.avx512).filter(|_| function.attribute("minsize").is_none()) else {
        return false;
    };
    let forced_loops_only = pipeline.contains(";vectorize-forced-only");
    let job = Job {
        function,
        target,
        options: if target.avx512 { options.for_avx512() } else { options.clone() },
        in_pipeline: !pipeline.is_empty(),
        forced_loops_only,
        no_slp: !pipeline.is_empty() && !pipeline.contains("SLPVectorizerPass"),
        reserved: RefCell::default(),
        changed: false.into(),
        emitting: false.into(),
    };
    let run_all = || passes(name).expect("a registered name").iter().for_each(|&pass| job.run(pass));
    if stacker::grow(STACK_BYTES, || catch_unwind(AssertUnwindSafe(run_all))).is_err() {
        let message = format!(
            "Lanewise failed in '{}' ({}). This is a bug in Lanewise, not in LLVM: please report it to the Lanewise \
             project with the preprocessed source and the command line",
            function.name(),
            PANIC.take()
        );
        match job.emitting.get() || options.verify {
            true => function.error(&message),
            false => REPORTED.call_once(|| function.warn(&format!("{message}. The function is left as it was"))),
        }
    }
    job.changed.get()
}

impl Job {
    fn run(&self, pass: Pass) {
        match pass {
            Pass::Loop if !self.options.no_loop || self.in_pipeline && !self.options.no_tail => {
                loops::vectorize(self, pass)
            }
            Pass::Tail if !self.options.no_tail => loops::vectorize(self, pass),
            Pass::Reduce if !self.options.no_reduce => {
                chains::vectorize(self);
                blocks::vectorize(self, pass)
            }
            Pass::Pack if !self.options.no_pack => blocks::vectorize(self, pass),
            Pass::PrintReductions => blocks::print_reductions(self),
            _ => {}
        }
    }

    fn is_sanitized(&self) -> bool {
        ["address", "hwaddress", "thread", "memory", "type", "numerical_stability"]
            .iter()
            .any(|kind| self.function.attribute(&format!("sanitize_{kind}")).is_some())
    }

    /// Whether straight-line code may be vectorized.
    fn takes_blocks(&self) -> bool {
        !(self.is_sanitized() || self.forced_loops_only || self.no_slp || self.is_cold())
    }

    fn is_for_size(&self) -> bool {
        self.function.attribute("optsize").is_some()
    }

    fn is_cold(&self) -> bool {
        (self.function.attribute("cold").is_some() || self.function.never_ran()) && !self.options.ignore_cost
    }

    /// Counts a transform against the option `limit`.
    fn take_turn(&self) -> Result<(), Refusal> {
        assert!(!self.options.panic, "the option 'panic' asks for this");
        static TAKEN: AtomicU64 = AtomicU64::new(0);
        let turn = TAKEN.fetch_add(1, Ordering::Relaxed);
        if self.options.limit.is_some_and(|limit| turn >= limit) { Err(Refusal::Limit) } else { Ok(()) }
    }

    fn change(&self, edit: impl FnOnce()) {
        self.changed.set(true);
        self.emitting.set(true);
        edit();
        assert!(!(self.options.verify && self.function.is_broken()), "the IR is broken");
        self.emitting.set(false);
    }

    fn remark(&self, pass: Pass, at: Value, of_loop: Option<Loop>, passed: bool, message: &str) {
        log::info!("{}: {message}", self.function.name());
        let name = if passed { "Vectorized" } else { "Refused" };
        let remark = Remark { passed, pass: pass.name(), name, message, at, of_loop };
        let is_new = |source| REFUSED.with_borrow_mut(|given| given.insert((source, message.into())));
        if passed || remark.source().is_none_or(is_new) {
            remark.emit();
        }
    }
}
