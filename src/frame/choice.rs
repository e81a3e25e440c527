//! Prices each way to widen a loop, and picks the one that is fastest over the trip counts to expect.

use super::Prepared;
use super::counted::{Body, Frame, Kind, Stage, Stages};
use super::search::{USUAL_SCANS, best_search, peeled_iterations};
use crate::analysis::{Address, Group, is_store, stored_type, strip_length};
use crate::cost::{self, MISPREDICTION, Price, Table, Usage};
use crate::ir::{Edge, Goal, Graph, Idiom, Intrinsic, Lanes, NodeId, Op, Plan, PlanBuilder, Schedule, Ty};
use crate::options::{Form, Options};
use crate::refusal::Refusal;
use crate::rewrite;
use crate::target::{REGISTER_BITS, Target};
use crate::widen::{Layout, Origin};
use itertools::{Itertools, iproduct};

/// Trip counts and their shares of the time, as profiles of C libraries show them.
const USUAL_TRIPS: [(u64, f32); 8] =
    [(3, 0.08), (6, 0.08), (11, 0.1), (19, 0.1), (31, 0.1), (53, 0.1), (150, 0.14), (1000, 0.3)];
/// What the code around a loop takes, whatever we do.
const OVERHEAD: f32 = 2.0;
/// A smaller gain is within the model's error.
const LEAST_GAIN: f32 = 1.1;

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
    pub description: String,
}

#[derive(Clone, Copy)]
struct Priced {
    stage: Stage,
    price: Price,
    leave_last: bool,
}

struct Choice {
    stages: Stages,
    cycles: f32,
    /// The cycles, with a charge for size.
    rank: f32,
    /// The cycles for a lane in a long run.
    pace: f32,
}

struct Chooser<'a> {
    frame: Frame<'a>,
    setting: &'a Setting<'a>,
    samples: &'a [(u64, f32)],
    /// The cycles of a scalar iteration.
    scalar: f32,
    known_trips: Option<u64>,
    most_trips: u64,
    /// The count of a full strip, if the loop is strip-mined.
    strip: Option<u64>,
}

pub fn choose(graph: &mut Graph, prepared: &Prepared, setting: &Setting) -> Result<Approved, Refusal> {
    let (target, trips, has_exits) = (setting.target, prepared.trips, !prepared.region.exits.is_empty());
    let known_trips = trips.and_then(|trips| graph.constant(trips)).filter(|_| !has_exits);
    let by_range = trips.map(|trips| graph.range_as(trips, false).high as u64);
    let most_trips = setting.most_trips.into_iter().chain(by_range).min().unwrap_or(u64::MAX).max(1);
    let samples: Vec<_> = match (known_trips, setting.expected_trips) {
        (Some(trips), _) => vec![(trips, 1.0)],
        (_, Some(trips)) => vec![(trips.div_ceil(2), 0.25), (trips, 0.5), (trips + trips.div_ceil(2), 0.25)],
        _ if has_exits && !prepared.lifted.has_rare_path => USUAL_SCANS.to_vec(),
        _ => USUAL_TRIPS.to_vec(),
    };
    let strip = trips
        .and_then(|trips| strip_length(graph, trips))
        .filter(|&length| known_trips.is_none() && (4..=256).contains(&length) && length <= most_trips);
    let samples: Vec<_> =
        samples.into_iter().map(|(trips, share)| (trips.min(strip.unwrap_or(most_trips)), share)).collect();
    let scalar = scalar_cycles(graph, target, prepared);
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
        };
        let found = if has_exits { chooser.best_search(graph) } else { chooser.best(graph) };
        if let Some((score, stages)) = found.filter(|found| best.as_ref().is_none_or(|best| found.0 < best.0)) {
            best = Some((score, stages, body));
        }
    }
    let (cycles, stages, body) =
        best.ok_or(if prepared.dependences.most_lanes < u64::MAX { Refusal::Dependence } else { Refusal::Target })?;
    let gain = baseline / cycles;
    log::debug!("scalar {scalar:.2} cycles an iteration, gain {gain:.2} with {stages:?}");
    if gain < LEAST_GAIN && !setting.options.ignore_cost {
        return Err(Refusal::Unprofitable(gain));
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
    let description = describe(graph, prepared, &body, stages, &plan);
    Ok(Approved {
        plan,
        gain,
        gain_in_nest: if prepared.unit_strides { 1.0 } else { gain },
        pace: (scalar / gain).min(price.each_step * body.lanes_each as f32 / lanes as f32),
        scalar_cycles: scalar,
        peeled: peeled_iterations(prepared, setting),
        description,
    })
}

/// The forms in which the region can be widened.
fn bodies(graph: &mut Graph, prepared: &Prepared, target: &Target) -> Vec<Body> {
    let flat = crate::pack::reroll(graph, &prepared.region).map(|(region, lanes_each)| Body { region, lanes_each });
    let paired = flat.as_ref().filter(|flat| target.complex && flat.lanes_each % 2 == 0);
    let complex = paired.and_then(|flat| Some(Body { region: rewrite::fuse_complex(graph, &flat.region)?, ..*flat }));
    let mut bodies: Vec<_> =
        complex.into_iter().chain(flat).chain([Body { region: prepared.region.clone(), lanes_each: 1 }]).collect();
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

fn scalar_cycles(graph: &Graph, target: &Target, prepared: &Prepared) -> f32 {
    /// The share of the forks in a body that go the unexpected way.
    const MISPREDICTED: f32 = 0.08;
    /// The same for a loop whose job is to select by the data.
    const SELECTING: f32 = 0.2;
    let selects =
        prepared.region.carried.iter().any(|carried| matches!(carried.idiom, Idiom::Tally | Idiom::OrderedSum));
    let lifted = &prepared.lifted;
    let table = Table::new(graph, target, lifted.operations.iter().map(|&(node, _)| node));
    let usage_of = |node| table.usage(node).unwrap_or_default();
    let usage = lifted
        .operations
        .iter()
        .fold(Usage::BRANCH * lifted.branches, |sum, &(node, times)| sum + usage_of(node) * times);
    let chain = |carried: &crate::ir::Carried| {
        let nodes = graph.variant_cone(carried.inputs.clone());
        cost::longest_chain(graph, &nodes, Some(carried.phi), |node| usage_of(node).latency)
            .get(&carried.inputs[0])
            .copied()
    };
    let longest = |carried: &[crate::ir::Carried]| carried.iter().filter_map(chain).fold(1.0, f32::max);
    // The core overlaps the end of one short inner loop with the start of the next.
    let inner = |inner: &&crate::ir::Inner| {
        inner.expected_trips * longest(&inner.carried).powf(0.8)
            + if graph.varies(inner.repeats) { 0.5 * MISPREDICTION } else { 0.0 }
    };
    let latency = longest(&lifted.region.carried).max(lifted.region.inner_loops().iter().map(inner).sum());
    // A value in memory comes back through the store buffer.
    let through_memory = if prepared.region.deferred.is_empty() { 0.0 } else { 4.0 };
    // Fetching stops at the branch that closes the loop.
    let fetching = if lifted.region.exits.len() > 1 || !prepared.region.exits.is_empty() { 0.3 } else { 0.0 };
    (usage.cycles(target) + fetching).max(latency).max(through_memory)
        + lifted.forks * if selects { SELECTING } else { MISPREDICTED } * MISPREDICTION
}

impl Chooser<'_> {
    /// The lane counts to try, from one register of the widest values to several of the narrowest.
    fn sizes(&self, graph: &Graph) -> Vec<u32> {
        let region = &self.frame.body.region;
        let width = |node: NodeId| match graph.op(node) {
            Op::Store(_) => Some(stored_type(graph, node).bits()),
            Op::Iteration | Op::Term(_) | Op::Tally(_) => None,
            _ => Some(graph.bits(node)).filter(|&bits| {
                bits >= 8 && graph.varies(node) && (graph.ty(node) != Ty::PTR || graph.op(node).mem().is_some())
            }),
        };
        let (narrowest, widest) =
            graph.variant_cone(region.work()).into_iter().filter_map(width).minmax().into_option().unwrap_or((32, 32));
        // An inner loop waits for its own results, unless it has enough vectors under way.
        let registers = if region.inner_loops().is_empty() { 4 } else { 8 };
        let (least, most) = (
            (REGISTER_BITS / widest).max(2),
            (registers * REGISTER_BITS / narrowest).min(16 * REGISTER_BITS / widest).max(4),
        );
        // A step holds whole iterations.
        let each = self.frame.body.lanes_each;
        let counts = std::iter::successors(Some(least * (each >> each.trailing_zeros())), |count| Some(2 * count))
            .filter(|count| count % each == 0);
        counts
            .enumerate()
            .take_while(|&(index, count)| index == 0 || count <= most + most / 2)
            .map(|(_, count)| count)
            .collect()
    }

    /// Whether some load skips bytes on the way to the next iteration's.
    fn has_gaps(&self, graph: &Graph) -> bool {
        Group::runs(graph, self.frame.body.region.accesses()).iter().any(|group| {
            match Address::of(graph, group.members[0]) {
                Address::Strided { stride, .. } => {
                    !is_store(graph, group.members[0]) && group.extent(graph).count() < stride.unsigned_abs() as usize
                }
                _ => false,
            }
        })
    }

    fn layouts(&self, graph: &Graph) -> Vec<Layout> {
        let interleaved = |stores: bool| {
            let strided = |&access: &NodeId| match Address::of(graph, access) {
                Address::Strided { stride, .. } => {
                    stride.abs() > stored_type(graph, access).bytes() && is_store(graph, access) == stores
                }
                _ => false,
            };
            if self.frame.body.region.accesses().iter().any(strided) { &[false, true][..] } else { &[false] }
        };
        iproduct!(interleaved(false), interleaved(true))
            .map(|(&permute_loads, &permute_stores)| Layout { permute_loads, permute_stores })
            .collect()
    }

    /// The stage alone, for `count` lanes or for any number.
    fn price(&self, graph: &mut Graph, stage: Stage, count: Option<u64>, more_follows: bool) -> Option<Price> {
        let mut plan = PlanBuilder::new(graph);
        let zero = plan.index(0);
        let starts = self.frame.body.region.carried.iter().map(|carried| carried.start);
        let (_, params) = plan.open("stage", &[zero].into_iter().chain(starts).collect::<Vec<_>>());
        let count_node = count.map_or(params[0], |count| plan.index(count as i64));
        let origin = Origin { iteration: zero, pointers: Default::default() };
        let args = self.frame.run_stage(&mut plan, stage, &origin, count_node, &params[1..], more_follows);
        plan.jump(Edge { to: Goal::Finish, args });
        let plan = plan.finish();
        let mut price = cost::price(graph, self.setting.target, &plan)?;
        // A load that overlaps a recent store without matching it waits until the store has reached the cache.
        let (lanes, each) = (self.setting.target.expected(stage.lanes), u64::from(self.frame.body.lanes_each));
        for distance in self.frame.prepared.dependences.forwarded.iter().map(|distance| distance * each) {
            let wait = if distance % 4 == 0 { 8.0 } else { 14.0 };
            price.each_step = price.each_step.max(wait * lanes as f32 / distance.max(lanes) as f32);
        }
        if stage.kind != Kind::Once {
            // Each array's pointer moves on, and SVE's increments take two cycles.
            let bumps = self.frame.streams(graph).len() as f32 * 0.5 / self.setting.target.core.dispatch;
            price.each_step = (price.each_step + bumps).max(if stage.lanes.scalable { 2.0 } else { 1.0 });
        }
        log::trace!("{stage:?} for {count:?}: {price:?}");
        Some(price)
    }

    /// The cheapest layout for each size.
    fn candidates(&self, graph: &mut Graph, kind: Kind, sizes: &[Lanes], count: Option<u64>) -> Vec<Priced> {
        let layouts = self.layouts(graph);
        let gaps = self.has_gaps(graph) && kind != Kind::Main && self.frame.prepared.completes;
        let mut found = Vec::new();
        for (&lanes, leave_last) in iproduct!(sizes, [false, true]).filter(|&(_, leave_last)| gaps || !leave_last) {
            let priced = layouts.iter().filter_map(|&layout| {
                let stage = Stage { kind, lanes, layout };
                let count = count.map(|count| count - u64::from(leave_last && count > 1));
                Some(Priced {
                    stage,
                    price: self.price(graph, stage, count, kind == Kind::Main || leave_last)?,
                    leave_last,
                })
            });
            found.extend(priced.min_by(|a, b| {
                (a.price.each_step + a.price.once / 8.0).total_cmp(&(b.price.each_step + b.price.once / 8.0))
            }));
        }
        found
    }

    /// The sizes that the target, the options and the dependences allow.
    fn lane_choices(&self, graph: &Graph) -> Vec<Lanes> {
        let (target, each) = (self.setting.target, u64::from(self.frame.body.lanes_each));
        let kinds = [false, true]
            .into_iter()
            .filter(|&scalable| self.setting.options.allows(scalable) && (target.sve || !scalable));
        let sizes = iproduct!(kinds, self.sizes(graph)).map(|(scalable, count)| Lanes { count, scalable });
        sizes
            .filter(|&lanes| target.expected(lanes).div_ceil(each) <= self.frame.prepared.dependences.most_lanes)
            .collect()
    }

    fn best_search(&self, graph: &mut Graph) -> Option<(f32, Stages)> {
        let shapes: Vec<_> = iproduct!(self.lane_choices(graph), self.layouts(graph)).collect();
        let (cycles, stage) = best_search(
            graph,
            &self.frame,
            &shapes,
            self.samples,
            self.scalar,
            peeled_iterations(self.frame.prepared, self.setting),
        )?;
        Some((cycles, Stages { main: Some(stage), ..Stages::default() }))
    }

    fn best(&self, graph: &mut Graph) -> Option<(f32, Stages)> {
        let (target, setting, each) = (self.setting.target, self.setting, u64::from(self.frame.body.lanes_each));
        let (most, sizes) = (self.most_trips.saturating_mul(each), self.lane_choices(graph));
        let whole = setting.form == Some(Form::Whole) || setting.for_size && setting.form.is_none();
        let looping: Vec<_> = sizes
            .iter()
            .copied()
            .filter(|&lanes| target.expected(lanes) <= most || setting.form == Some(Form::Main))
            .collect();
        let mains = if whole || setting.form == Some(Form::Tail) {
            Vec::new()
        } else {
            self.candidates(graph, Kind::Main, &looping, None)
        };
        let known = self.known_trips.map(|trips| trips * each);
        let masked = self.candidates(graph, Kind::Masked, &sizes, None);
        let once = if known.is_none() { self.candidates(graph, Kind::Once, &sizes, None) } else { Vec::new() };
        let checks = self.checks(graph);

        let mut all = Vec::new();
        for main in mains.iter().map(Some).chain((setting.form != Some(Form::Main)).then_some(None)) {
            let step = main.map(|main| main.stage.lanes);
            let left = known
                .filter(|_| step.is_none_or(|step| !step.scalable))
                .map(|all| step.map_or(all, |step| (all - 1) % u64::from(step.count) + 1));
            let covers = |lanes: Lanes| match (left, step) {
                (Some(left), _) => target.at_least(lanes) >= left,
                (_, Some(step)) => {
                    lanes.count >= step.count && (lanes.scalable || !step.scalable)
                        || !step.scalable && target.at_least(lanes) >= step.count.into()
                }
                (None, None) => target.at_least(lanes) >= most,
            };
            let mut tails: Vec<_> =
                once.iter().filter(|tail| covers(tail.stage.lanes)).chain(&masked).copied().map(Some).collect();
            if known.is_some() {
                let smallest = [false, true]
                    .map(|scalable| sizes.iter().copied().find(|&lanes| lanes.scalable == scalable && covers(lanes)));
                tails.extend(
                    self.candidates(graph, Kind::Once, &smallest.into_iter().flatten().collect::<Vec<_>>(), left)
                        .into_iter()
                        .map(Some),
                );
            }
            let divides = |count: u64| {
                step.is_some_and(|step| count.is_multiple_of(target.expected(step))) && !self.has_gaps(graph)
            };
            let exact = left.is_some() && known.is_some_and(divides);
            // A scalar remainder is the last resort.
            if main.is_some() && (exact || tails.is_empty()) {
                tails.push(None);
            }
            for tail in tails {
                let even = if tail.is_some() {
                    self.strip.or(self.known_trips).is_some_and(|count| divides(count * each))
                } else {
                    exact
                };
                let cycles = score(self.samples, |trips| checks + self.cycles(trips, main, tail.as_ref(), even));
                let size = main.iter().chain(&tail.as_ref()).map(|priced| priced.price.instructions).sum::<f32>();
                let stages = Stages {
                    even,
                    main: main.map(|main| main.stage),
                    tail: tail.map(|tail| tail.stage),
                    leave_last: tail.is_some_and(|tail| tail.leave_last),
                };
                let pace = main
                    .or(tail.as_ref())
                    .map_or(0.0, |priced| priced.price.each_step / target.expected(priced.stage.lanes) as f32);
                all.push(Choice {
                    stages,
                    cycles,
                    rank: cycles * (1.0 + size * if setting.for_size { 0.05 } else { 0.0004 }),
                    pace,
                });
            }
        }
        // Long runs must not pay for the short ones.
        let fastest = all.iter().map(|choice| choice.pace).fold(f32::MAX, f32::min);
        let may_be_long = self.samples.iter().any(|&(trips, _)| trips > 200) && !setting.for_size;
        let best = all
            .into_iter()
            .filter(|choice| {
                !may_be_long || choice.pace <= fastest * if self.frame.prepared.beyond_llvm { 1.35 } else { 1.06 }
            })
            .min_by(|a, b| a.rank.total_cmp(&b.rank))?;
        Some((best.cycles, best.stages))
    }

    /// The cycles of the run-time checks and of the trip count.
    fn checks(&self, graph: &mut Graph) -> f32 {
        let mut plan = PlanBuilder::new(graph);
        self.frame.guard(&mut plan, &[Lanes::fixed(2)]);
        plan.jump(Edge { to: Goal::Finish, args: self.frame.prepared.trips.into_iter().collect() });
        let plan = plan.finish();
        cost::price(graph, self.setting.target, &plan).map_or(0.0, |price| price.once)
    }

    fn cycles(&self, trips: u64, main: Option<&Priced>, tail: Option<&Priced>, even: bool) -> f32 {
        let (target, each) = (self.setting.target, u64::from(self.frame.body.lanes_each));
        let scalar_trips = u64::from(tail.is_some_and(|tail| tail.leave_last));
        let (mut left, mut cycles) =
            ((trips - scalar_trips).saturating_mul(each).max(1), scalar_trips as f32 * (self.scalar + 1.5));
        if let Some(main) = main {
            let lanes = target.expected(main.stage.lanes);
            let steps = (left - u64::from(!even)) / lanes;
            left -= steps * lanes;
            // Any remainder is as likely as the one that this count happens to leave.
            if self.known_trips.is_none() && steps > 2 && !even {
                cycles += (left as f32 / lanes as f32 - 0.5) * main.price.each_step;
                left = lanes / 2 + 1;
            }
            cycles += 0.7
                + if steps > 0 {
                    main.price.once + steps as f32 * main.price.each_step + unsure(self.known_trips, steps as f32)
                } else {
                    0.0
                };
        }
        cycles
            + match tail {
                _ if left == 0 => 0.0,
                Some(tail) if tail.stage.kind == Kind::Once => tail.price.once,
                Some(tail) => {
                    let steps = left.div_ceil(target.expected(tail.stage.lanes)) as f32;
                    0.3 + tail.price.once + steps * tail.price.each_step + unsure(self.known_trips, 2.0 * (steps - 1.0))
                }
                None => (left / each) as f32 * self.scalar + unsure(self.known_trips, left as f32),
            }
    }
}

fn describe(graph: &Graph, prepared: &Prepared, body: &Body, stages: Stages, plan: &Plan) -> String {
    let stage = |stage: Stage| match (stage.kind, stages.main) {
        (Kind::Main, _) if !prepared.region.exits.is_empty() => format!("scans {} at a time", stage.lanes),
        (Kind::Main, _) => format!("main loop of {}", stage.lanes),
        (Kind::Once, Some(_)) => format!("masked remainder of {}", stage.lanes),
        (Kind::Masked, Some(_)) => format!("masked remainder loop of {}", stage.lanes),
        (Kind::Once, None) => format!("one masked step of {}", stage.lanes),
        (Kind::Masked, None) => format!("masked loop of {}", stage.lanes),
    };
    let shape = stages.main.into_iter().chain(stages.tail).map(stage).join(", ");
    let notes = prepared.notes.iter().copied().chain((body.lanes_each > 1).then_some("flat fields"));
    with_notes(shape, notes, graph, plan)
}

/// Adds the notes, and the names of the instructions in `plan` that a reader would look for.
pub fn with_notes<'a>(text: String, notes: impl Iterator<Item = &'a str>, graph: &Graph, plan: &Plan) -> String {
    use Intrinsic::*;
    let instruction = |node: &NodeId| {
        Some(match graph.op(*node) {
            Op::Load(_) if graph.ty(graph.arg(*node, 0)).is_vector() => "gather",
            Op::Store(_) if graph.ty(graph.arg(*node, 0)).is_vector() => "scatter",
            Op::Call(intrinsic) | Op::Effect(intrinsic, _) => match intrinsic {
                NeonLd2 | SveLd2 => "ld2",
                NeonLd3 | SveLd3 => "ld3",
                NeonLd4 | SveLd4 => "ld4",
                NeonSt2 | SveSt2 => "st2",
                NeonSt3 | SveSt3 => "st3",
                NeonSt4 | SveSt4 => "st4",
                NeonUDot | NeonSDot | NeonUSDot | SveUDot | SveSDot | SveUSDot => "dot product",
                NeonTbl1 | NeonTbl2 | NeonTbl3 | NeonTbl4 | SveTbl => "tbl",
                NeonCmla0 | NeonCmla90 | NeonCmla270 => "fcmla",
                NeonCadd90 | NeonCadd270 => "fcadd",
                SveCompact => "compact",
                SveMatch => "match",
                _ => return None,
            },
            _ => return None,
        })
    };
    let schedule = Schedule::new(graph, plan);
    let notes = notes.chain(schedule.nodes.iter().flatten().filter_map(instruction)).unique().join(", ");
    if notes.is_empty() { text } else { format!("{text}; with {notes}") }
}
