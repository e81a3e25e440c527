//! Prices each way to widen a loop, and picks the one that is fastest over the trip counts to expect.

use super::Prepared;
use super::baseline::scalar_cycles;
use super::counted::Stages;
use super::describe::describe;
use super::search::USUAL_SCANS;
use super::stages::{Chooser, has_gaps};
use super::steps::{Body, Frame};
use crate::analysis::{Address, strip_length};
use crate::cost::{self, MISPREDICTION};
use crate::ir::{Graph, Plan, Schedule};
use crate::options::{Form, Options};
use crate::refusal::Refusal;
use crate::rewrite;
use crate::target::Target;
use crate::widen::Layout;

/// Trip counts and their shares of the time, as profiles of C libraries show them.
const USUAL_TRIPS: [(u64, f32); 8] =
    [(3, 0.08), (6, 0.08), (11, 0.1), (19, 0.1), (31, 0.1), (53, 0.1), (150, 0.14), (1000, 0.3)];
/// What the code around a loop takes, whatever we do.
const OVERHEAD: f32 = 2.0;
/// A smaller gain is within the model's error.
const LEAST_GAIN: f32 = 1.1;
/// Moves between vectors and scalars are priced less surely.
const LEAST_GAIN_BESIDE_SCALARS: f32 = 1.25;

pub struct Setting<'a> {
    pub target: &'a Target,
    pub options: &'a Options,
    pub form: Option<Form>,
    pub for_size: bool,
    /// What a profile says.
    pub expected_trips: Option<u64>,
    /// A proven bound on the trip count.
    pub most_trips: Option<u64>,
}

/// A plan that the target can run and that is worth it. Emitting it cannot fail.
pub struct Approved {
    pub plan: Plan,
    /// Modelled, against the scalar loop.
    pub gain: f32,
    /// The same, if it is likely to hold inside a nest, where a run-time stride is seldom one.
    pub gain_in_nest: f32,
    /// The cycles for one iteration's work in a long run.
    pub pace: f32,
    /// Of one scalar iteration.
    pub scalar_cycles: f32,
    /// How many scalar iterations to copy in front of the loop.
    pub peeled: u32,
    /// How many instructions it adds, with those copies.
    pub size: f32,
    /// Whether LLVM's vectorizer would leave the loop scalar, so that all of those are growth.
    pub is_new: bool,
    pub description: String,
}

pub fn choose(graph: &mut Graph, prepared: &Prepared, setting: &Setting) -> Result<Approved, Refusal> {
    let (target, trips, has_exits) = (setting.target, prepared.trips, !prepared.region.exits.is_empty());
    let known_trips = trips.and_then(|trips| graph.constant(trips)).filter(|_| !has_exits);
    let by_range = trips.map(|trips| graph.range_as(trips, false).high as u64);
    let most_trips = setting.most_trips.into_iter().chain(by_range).min().unwrap_or(u64::MAX).max(1);
    let samples: Vec<_> = match (known_trips, setting.expected_trips) {
        (Some(trips), _) => vec![(trips, 1.0)],
        (_, Some(trips)) => vec![(trips.div_ceil(2), 0.25), (trips, 0.5), (trips + trips.div_ceil(2), 0.25)],
        _ if prepared.may_be_short() && !prepared.lifted.has_rare_path => USUAL_SCANS.to_vec(),
        _ => USUAL_TRIPS.to_vec(),
    };
    let strip = trips
        .and_then(|trips| strip_length(graph, trips))
        .filter(|&length| known_trips.is_none() && (4..=256).contains(&length) && length <= most_trips);
    let samples: Vec<_> =
        samples.into_iter().map(|(trips, share)| (trips.min(strip.unwrap_or(most_trips)), share)).collect();
    let scalar = scalar_cycles(graph, target, prepared);
    let least_gain = match prepared.serial {
        // What LLVM makes of a float sum is no faster than scalar code.
        None | Some(Refusal::FloatOrder) => LEAST_GAIN,
        Some(_) => LEAST_GAIN_BESIDE_SCALARS,
    };
    let refusal = |own: Refusal| prepared.serial.clone().unwrap_or(own);
    let baseline = score(&samples, |trips| {
        trips as f32 * scalar + unsure(known_trips, trips as f32) * if has_exits { 3.0 } else { 1.0 }
    });

    let mut best: Option<(f32, Stages, Body)> = None;
    for body in bodies(graph, prepared, target) {
        let chooser = Chooser {
            frame: Frame { target, prepared, body: &body },
            setting,
            samples: &samples,
            scalar,
            known_trips,
            most_trips,
            strip,
            has_gaps: has_gaps(graph, &body.region),
        };
        let found = if has_exits { chooser.best_search(graph) } else { chooser.best(graph) };
        if let Some((score, stages)) = found.filter(|found| best.as_ref().is_none_or(|best| found.0 < best.0)) {
            best = Some((score, stages, body));
        }
    }
    let (cycles, stages, body) = best.ok_or_else(|| {
        refusal(if prepared.dependences.most_lanes < u64::MAX { Refusal::Dependence } else { Refusal::Target })
    })?;
    let gain = baseline / cycles;
    log::debug!("scalar {scalar:.2} cycles an iteration, gain {gain:.2} with {stages:?}");
    if gain < least_gain && !setting.options.ignore_cost {
        return Err(refusal(Refusal::Unprofitable(gain)));
    }
    // With a scalar remainder, we are ahead only where LLVM has no such main loop.
    let rearranges = stages.main.is_some_and(|main| main.layout != Layout::default()) || body.lanes_each > 1;
    if !(target.sve || prepared.beyond_llvm || rearranges || setting.options.ignore_cost) {
        return Err(Refusal::LeftToLlvm);
    }
    let frame = Frame { target, prepared, body: &body };
    let plan = if has_exits {
        frame.build_with_exits(graph, stages.main.expect("its stage"))
    } else {
        frame.build(graph, stages)
    };
    let price = cost::price(graph, target, &plan).ok_or(Refusal::Target)?;
    let lanes = stages.main.or(stages.tail).map_or(1, |stage| target.expected(stage.lanes));
    let nodes = Schedule::new(graph, &plan).nodes.concat();
    if !nodes.iter().any(|&node| graph.ty(node).is_vector()) && !setting.options.ignore_cost {
        return Err(refusal(Refusal::Unprofitable(1.0)));
    }
    let is_scattered = |access| Address::of(graph, access) == Address::Scattered;
    let is_new = has_exits || prepared.beyond_llvm || prepared.region.accesses().into_iter().any(is_scattered);
    let description = describe(graph, &frame, stages, &plan);
    Ok(Approved {
        plan,
        gain,
        gain_in_nest: if prepared.unit_strides { 1.0 } else { gain },
        pace: (scalar / gain).min(price.each_step * body.lanes_each as f32 / lanes as f32),
        scalar_cycles: scalar,
        peeled: stages.peeled.max(prepared.must_peel.into()),
        size: price.instructions + (stages.peeled as usize * prepared.lifted.operations.len()) as f32,
        is_new,
        description,
    })
}

/// The forms in which the region can be widened.
fn bodies(graph: &mut Graph, prepared: &Prepared, target: &Target) -> Vec<Body> {
    let flat = crate::pack::reroll(graph, &prepared.region).map(|(region, lanes_each)| Body { region, lanes_each });
    let paired = flat.as_ref().filter(|flat| target.complex && flat.lanes_each % 2 == 0);
    let complex = paired.and_then(|flat| Some(Body { region: rewrite::fuse_complex(graph, &flat.region)?, ..*flat }));
    let unrolled = rewrite::unroll_along_rows(graph, &prepared.region, &prepared.bounds);
    let plain = [prepared.region.clone()].into_iter().chain(unrolled).map(|region| Body { region, lanes_each: 1 });
    let mut bodies: Vec<_> = complex.into_iter().chain(flat).chain(plain).collect();
    for Body { region, .. } in &mut bodies {
        region.change_work(|region| {
            region.exits = region.exits.iter().copied().reduce(|a, b| graph.or(a, b)).into_iter().collect();
            rewrite::fuse_patterns(graph, region, target);
            rewrite::narrow(graph, region);
            rewrite::tabulate(graph, region);
        });
        log::trace!("region:\n{}", graph.describe(region.work()));
    }
    bodies
}

/// The weighted geometric mean of the cycles.
pub fn score(samples: &[(u64, f32)], cycles: impl Fn(u64) -> f32) -> f32 {
    samples.iter().map(|&(trips, share)| share * (OVERHEAD + cycles(trips)).ln()).sum::<f32>().exp()
}

/// What a loop loses to mispredicting its end, if its count changes from run to run, as about half of them do.
pub fn unsure(known_trips: Option<u64>, steps: f32) -> f32 {
    if known_trips.is_some() { 0.0 } else { 0.3 * MISPREDICTION * (steps / 3.0).min(1.0) }
}
