//! What a function's target can do, and the core that it is tuned for.

use crate::ir::{Lanes, Map};
use crate::llvm::{self, Function};
use std::cell::RefCell;

/// The size of a NEON register, and of an SVE register divided by `vscale`.
pub const REGISTER_BITS: u32 = 128;

/// Instructions a cycle, from Arm's and Fujitsu's optimization guides.
#[derive(Clone, Copy)]
pub struct Core {
    /// Whether the flags name it, rather than an architecture that many cores have.
    pub is_named: bool,
    /// The vector length to expect, in units of 128 bits. It guides prices and is never relied on.
    pub vscale: u32,
    pub dispatch: f32,
    pub integer: f32,
    pub neon: f32,
    pub sve: f32,
    pub loads: f32,
    pub sve_loads: f32,
    pub predicates: f32,
    /// Cycles for each division or square root: of a scalar and of 128 bits, in single and in double precision.
    pub divisions: [[f32; 2]; 2],
}

const NEOVERSE_V2: Core = Core {
    is_named: true,
    vscale: 1,
    dispatch: 6.0,
    integer: 5.0,
    neon: 4.0,
    sve: 4.0,
    loads: 3.0,
    sve_loads: 3.0,
    predicates: 1.0,
    divisions: [[1.0, 4.0], [5.0, 7.0]],
};
const NEOVERSE_V1: Core = Core {
    vscale: 2,
    dispatch: 8.0,
    integer: 4.0,
    sve: 2.0,
    sve_loads: 2.0,
    predicates: 0.5,
    divisions: [[3.5; 2]; 2],
    ..NEOVERSE_V2
};
const NEOVERSE_N2: Core =
    Core { dispatch: 5.0, integer: 4.0, neon: 2.0, sve: 2.0, divisions: [[3.5, 5.0], [8.0, 10.0]], ..NEOVERSE_V2 };
const NEOVERSE_N1: Core = Core { dispatch: 4.0, integer: 3.0, loads: 2.0, ..NEOVERSE_N2 };
/// It has two NEON pipes, but too few waiting instructions to hide their latency.
const A64FX: Core = Core { vscale: 4, neon: 0.8, integer: 2.0, sve_loads: 2.0, ..NEOVERSE_N1 };

const AVX512: Core = Core { is_named: false, loads: 2.0, sve_loads: 2.0, ..NEOVERSE_N2 };

/// By the start of the name that `-mcpu` or `-mtune` gives.
const CORES: &[(&[&str], Core)] = &[
    (&["neoverse-v1", "neoverse-512tvb"], NEOVERSE_V1),
    (&["neoverse-v", "grace", "cortex-x", "apple", "oryon", "olympus", "gb10"], NEOVERSE_V2),
    (&["neoverse-n1", "neoverse-e1", "ampere1"], NEOVERSE_N1),
    (&["neoverse-n", "cobalt", "cortex-a"], NEOVERSE_N2),
    (&["a64fx"], A64FX),
];

#[derive(Clone, Copy)]
pub struct Target {
    pub sve: bool,
    /// AVX-512 counts as SVE with a known `vscale` and none of Arm's intrinsics. Its vectors are emitted as fixed ones.
    pub avx512: bool,
    pub sve2: bool,
    pub dot_product: bool,
    pub mixed_dot_product: bool,
    pub half_floats: bool,
    pub complex: bool,
    pub big_endian: bool,
    /// Proven bounds on `vscale`.
    pub min_vscale: u32,
    pub max_vscale: u32,
    pub core: Core,
}

/// For each of `wanted`, whether the function's core and feature string imply it.
fn features(function: Function, wanted: [&'static str; 8]) -> [bool; 8] {
    thread_local! {
        static KNOWN: RefCell<Map<[String; 3], [bool; 8]>> = RefCell::default();
    }
    let text = |name| function.string_attribute(name).unwrap_or_default();
    let key = [function.triple(), text("target-cpu"), text("target-features")];
    let ask = |[triple, cpu, features]: &[String; 3]| llvm::present_features(triple, cpu, features, wanted);
    KNOWN.with_borrow_mut(|known| *known.entry(key).or_insert_with_key(ask))
}

impl Target {
    /// `None` if the function must not get vector code from us.
    pub fn of(function: Function, with_avx512: bool) -> Option<Target> {
        let triple = function.triple();
        let is_barred =
            ["optnone", "strictfp", "noimplicitfloat"].iter().any(|name| function.attribute(name).is_some());
        match triple.split('-').next()? {
            _ if is_barred || function.pointer_bytes() != 8 => None,
            "aarch64" | "aarch64_be" | "arm64" | "arm64e" | "arm64ec" => Target::aarch64(function),
            "x86_64" if with_avx512 => Target::x86(function),
            _ => None,
        }
    }

    fn aarch64(function: Function) -> Option<Target> {
        let text = |name| function.string_attribute(name);
        let modes = ["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible", "aarch64_pstate_sm_body"];
        let wanted = ["+neon", "+strict-align", "+sve", "+sve2", "+dotprod", "+i8mm", "+fullfp16", "+complxnum"];
        let [neon, strict_alignment, sve, sve2, dot_product, mixed_dot_product, half_floats, complex] =
            features(function, wanted);
        let range = function.attribute("vscale_range").unwrap_or(0);
        let min_vscale = ((range >> 32) as u32).max(1);
        let max_vscale = if range as u32 == 0 { 16 } else { range as u32 };
        let tuned = text("tune-cpu").or(text("target-cpu")).unwrap_or_default();
        let named = CORES.iter().find(|(names, _)| names.iter().any(|name| tuned.starts_with(name)));
        // Every core with SVE2 so far has 128-bit vectors, and none with SVE alone.
        let unnamed = if sve2 || !sve { NEOVERSE_V2 } else { NEOVERSE_V1 };
        let mut core = named.map_or(Core { is_named: false, ..unnamed }, |&(_, core)| core);
        core.vscale = core.vscale.max(min_vscale).min(max_vscale);
        let big_endian = function.is_big_endian();
        (neon && !strict_alignment && modes.iter().all(|&mode| text(mode).is_none())).then_some(Target {
            sve,
            avx512: false,
            sve2,
            dot_product,
            mixed_dot_product,
            half_floats,
            complex,
            big_endian,
            min_vscale,
            max_vscale,
            core,
        })
    }

    fn x86(function: Function) -> Option<Target> {
        let wanted = ["+prefer-256-bit", "+avx512f", "+avx512vl", "+avx512bw", "+avx512dq", "+avx2", "+fma", "+bmi2"];
        let [prefers_half, needed @ ..] = features(function, wanted);
        let vscale = if prefers_half { 2 } else { 4 };
        needed.iter().all(|&present| present).then_some(Target {
            sve: true,
            avx512: true,
            sve2: false,
            dot_product: false,
            mixed_dot_product: false,
            half_floats: false,
            complex: false,
            big_endian: false,
            min_vscale: vscale,
            max_vscale: vscale,
            core: Core { vscale, ..AVX512 },
        })
    }

    /// How many lanes there are on the core that the code is tuned for.
    pub fn expected(&self, lanes: Lanes) -> u64 {
        scaled(lanes, self.core.vscale)
    }

    pub fn at_least(&self, lanes: Lanes) -> u64 {
        scaled(lanes, self.min_vscale)
    }

    pub fn at_most(&self, lanes: Lanes) -> u64 {
        scaled(lanes, self.max_vscale)
    }
}

fn scaled(lanes: Lanes, vscale: u32) -> u64 {
    u64::from(lanes.count * if lanes.scalable { vscale } else { 1 })
}
