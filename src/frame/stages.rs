//! Searches the sizes and layouts of a loop's main stage and remainder for the fastest pair.

use super::choice::{Setting, score, unsure};
use super::counted::{Close, Frame, Kind, Stage, Stages};
use crate::analysis::{Address, Group, is_store, stored_type};
use crate::cost::{self, Price};
use crate::ir::{Carried, Edge, Goal, Graph, Idiom, Lanes, NodeId, Op, PlanBuilder, Region, Ty};
use crate::options::Form;
use crate::target::REGISTER_BITS;
use crate::widen::{Layout, Origin};
use itertools::{Itertools, iproduct};

/// In cycles.
const LONG_STEP: f32 = 12.0;
/// The longest run that is ever left to the scalar loop for being short.
const MOST_SCALAR: u64 = 7;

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

pub struct Chooser<'a> {
    pub frame: Frame<'a>,
    pub setting: &'a Setting<'a>,
    pub samples: &'a [(u64, f32)],
    /// The cycles of a scalar iteration.
    pub scalar: f32,
    pub known_trips: Option<u64>,
    pub most_trips: u64,
    /// The count of a full strip, if the loop is strip-mined.
    pub strip: Option<u64>,
    /// See [`has_gaps`].
    pub has_gaps: bool,
}

/// Whether some load skips bytes on the way to the next iteration's.
pub fn has_gaps(graph: &Graph, region: &Region) -> bool {
    Group::runs(graph, region.accesses()).iter().any(|group| match Address::of(graph, group.members[0]) {
        Address::Strided { stride, .. } => {
            !is_store(graph, group.members[0]) && group.extent(graph).count() < stride.unsigned_abs() as usize
        }
        _ => false,
    })
}

impl Chooser<'_> {
    /// The lanes that `main` leaves for the remainder, if that is known. This follows [`Frame::build`].
    fn left_by(&self, main: Option<Lanes>, leave_last: bool) -> Option<u64> {
        let trips = self.known_trips.filter(|_| main.is_none_or(|step| !step.scalable))?;
        let all = (trips - u64::from(leave_last)).max(1) * u64::from(self.frame.body.lanes_each);
        Some(main.map_or(all, |step| (all - 1) % u64::from(step.count) + 1))
    }

    /// Whether to try leaving the last iteration to the scalar loop, and not to.
    fn endings(&self, kind: Kind) -> &'static [bool] {
        if self.has_gaps && kind != Kind::Main && self.frame.prepared.completes { &[false, true] } else { &[false] }
    }

    /// The bits of the narrowest and of the widest values.
    fn widths(&self, graph: &Graph) -> (u32, u32) {
        let region = &self.frame.body.region;
        let width = |node: NodeId| match graph.op(node) {
            Op::Store(_) => Some(stored_type(graph, node).bits()),
            Op::Iteration | Op::Term(_) | Op::Tally(_) => None,
            _ => Some(graph.bits(node)).filter(|&bits| {
                bits >= 8 && graph.varies(node) && (graph.ty(node) != Ty::PTR || graph.op(node).mem().is_some())
            }),
        };
        graph.variant_cone(region.work()).into_iter().filter_map(width).minmax().into_option().unwrap_or((32, 32))
    }

    /// The lane counts to try, from one register of the widest values to several of the narrowest.
    fn sizes(&self, graph: &Graph) -> Vec<u32> {
        let (region, (narrowest, widest)) = (&self.frame.body.region, self.widths(graph));
        // An inner loop waits for its own results, unless it has enough vectors under way.
        // A search has few steps to spread its tests over.
        let is_wide_search = !region.exits.is_empty() && narrowest == 64;
        let registers = if region.inner_loops().is_empty() && !is_wide_search { 4 } else { 8 };
        let (least, most) = (
            (REGISTER_BITS / widest).max(2),
            (registers * REGISTER_BITS / narrowest).min(16 * REGISTER_BITS / widest).max(4),
        );
        // A step holds whole iterations, and a short dependence may leave part of a register empty.
        let each = self.frame.body.lanes_each;
        let allowed = self.frame.prepared.dependences.most_lanes.clamp(2, least.into()) as u32;
        let least = 1 << allowed.ilog2();
        let counts = std::iter::successors(Some(least * (each >> each.trailing_zeros())), |count| Some(2 * count))
            .filter(|count| count % each == 0);
        counts
            .enumerate()
            .take_while(|&(index, count)| index == 0 || count <= most + most / 2)
            .map(|(_, count)| count)
            .collect()
    }

    pub(super) fn layouts(&self, graph: &Graph) -> Vec<Layout> {
        let interleaved = |stores: bool| {
            let strided = |&access: &NodeId| match Address::of(graph, access) {
                Address::Strided { stride, .. } => {
                    stride.abs() > stored_type(graph, access).bytes() && is_store(graph, access) == stores
                }
                _ => false,
            };
            match self.setting.options.permutes {
                _ if !self.frame.body.region.accesses().iter().any(strided) => &[false][..],
                None => &[false, true],
                Some(true) => &[true],
                Some(false) => &[false],
            }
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
        let origin = Origin::at(zero);
        let values = self.frame.run_stage(&mut plan, stage, &origin, count_node, &params[1..], more_follows);
        // After the last stage, only some of the carried values may be wanted.
        let region = &self.frame.body.region;
        let goes_on = more_follows || !self.frame.prepared.completes;
        let wanted = plan.variant_cone([&region.results[..], &region.deferred, &region.redo].concat());
        let is_wanted = |(_, carried): &(_, &Carried)| goes_on || wanted.contains(&carried.phi);
        let args = values.into_iter().zip(&region.carried).filter(is_wanted).map(|(value, _)| value).collect();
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
            // Dispatch stops at the branch that closes the loop, and the back end often adds an instruction or two.
            let slots = price.instructions_each_step / self.setting.target.core.dispatch + bumps;
            let dispatching = (slots - 0.2).ceil().max(slots + 0.6);
            price.each_step =
                (price.each_step + bumps).max(dispatching).max(if stage.lanes.scalable { 2.0 } else { 1.0 });
        }
        log::trace!("{stage:?} for {count:?}: {price:?}");
        Some(price)
    }

    /// The cheapest layout for each size. `like` has the layouts that won for another kind of stage.
    fn candidates(
        &self,
        graph: &mut Graph,
        kind: Kind,
        shapes: impl Iterator<Item = (Lanes, bool)>,
        count: Option<u64>,
        like: &[Priced],
    ) -> Vec<Priced> {
        let (all, (narrowest, _)) = (self.layouts(graph), self.widths(graph));
        let is_flat = self.frame.body.region.inner_loops().is_empty();
        let mut found: Vec<Priced> = Vec::new();
        for (lanes, leave_last) in shapes {
            let is_akin =
                |other: &&Priced| other.stage.lanes.scalable == lanes.scalable && other.leave_last == leave_last;
            // Once twice the lanes take twice the time, a pipe is full, and more lanes only make more code.
            let mut shorter = found.iter().rev().filter(is_akin);
            let (last, before) = (shorter.next(), shorter.next());
            let ratio = last.zip(before).map(|(last, before)| self.pace(last) / self.pace(before));
            let is_long =
                |last: &Priced| last.price.each_step > LONG_STEP && last.stage.lanes.count * narrowest >= REGISTER_BITS;
            let is_enough = match is_flat && last.is_some_and(is_long) {
                true => ratio.is_none_or(|ratio| ratio > 0.95),
                false => ratio.is_some_and(|ratio| (0.98..1.1).contains(&ratio)),
            };
            if kind != Kind::Once && is_enough {
                continue;
            }
            let known = like.iter().filter(is_akin).rfind(|other| {
                other.stage.lanes.count <= lanes.count
                    && (other.stage.lanes == lanes || other.stage.lanes.count * narrowest >= REGISTER_BITS)
            });
            // A layout that has won twice running wins for longer steps too.
            let settled = found
                .iter()
                .rev()
                .filter(is_akin)
                .next_tuple()
                .filter(|(a, b): &(&Priced, &Priced)| a.stage.layout == b.stage.layout && a.stage.lanes.count >= 8);
            let known = known.or(settled.map(|(last, _)| last));
            let layouts = known.map_or(&all[..], |other| std::slice::from_ref(&other.stage.layout));
            let priced = layouts.iter().filter_map(|&layout| {
                let stage = Stage { kind, lanes, layout };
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

    /// The cycles for a lane in a long run.
    fn pace(&self, priced: &Priced) -> f32 {
        priced.price.each_step / self.setting.target.expected(priced.stage.lanes) as f32
    }

    /// The sizes that the target, the options and the dependences allow.
    pub(super) fn lane_choices(&self, graph: &Graph) -> Vec<Lanes> {
        let (target, each) = (self.setting.target, u64::from(self.frame.body.lanes_each));
        let kinds = [false, true]
            .into_iter()
            .filter(|&scalable| self.setting.options.allows(scalable) && (target.sve || !scalable));
        let sizes = iproduct!(kinds, self.sizes(graph)).map(|(scalable, count)| Lanes { count, scalable });
        sizes
            .filter(|&lanes| target.expected(lanes).div_ceil(each) <= self.frame.prepared.dependences.most_lanes)
            .collect()
    }

    pub fn best(&self, graph: &mut Graph) -> Option<(f32, Stages)> {
        let (target, setting, each) = (self.setting.target, self.setting, u64::from(self.frame.body.lanes_each));
        if let Some(count) = self.frame.prepared.one_step {
            return self.only_step(graph, Lanes::fixed(count));
        }
        let (most, sizes) = (self.most_trips.saturating_mul(each), self.lane_choices(graph));
        let whole = setting.form == Some(Form::Whole) || setting.for_size && setting.form.is_none();
        let looping: Vec<_> = sizes
            .iter()
            .copied()
            .filter(|&lanes| target.expected(lanes) <= most || setting.form == Some(Form::Main))
            .collect();
        let shapes = |kind, sizes: Vec<Lanes>| iproduct!(sizes, self.endings(kind).iter().copied());
        let mains = if whole || setting.form == Some(Form::Tail) {
            Vec::new()
        } else {
            self.candidates(graph, Kind::Main, shapes(Kind::Main, looping), None, &[])
        };
        let may_be_long = self.samples.iter().any(|&(trips, _)| trips > 200) && !setting.for_size;
        // Long runs must not pay for the short ones.
        let slack = if self.frame.prepared.beyond_llvm { 1.35 } else { 1.06 };
        let fastest = mains.iter().map(|main| self.pace(main)).fold(f32::MAX, f32::min);
        let is_needless = |main: &Priced| {
            let is_smaller = |other: &&Priced| {
                other.stage.lanes.scalable == main.stage.lanes.scalable
                    && other.stage.lanes.count < main.stage.lanes.count
            };
            self.pace(main) > fastest * slack
                || mains.iter().filter(is_smaller).any(|other| self.pace(other) <= self.pace(main))
        };
        let mains = mains.iter().copied().filter(|main| !(may_be_long && is_needless(main))).collect_vec();
        let known = self.known_trips.map(|trips| trips * each);
        let is_hopeless = !mains.is_empty() && fastest * each as f32 > self.scalar && !setting.options.ignore_cost;
        let [looping, single] = match mains.iter().map(|main| target.expected(main.stage.lanes)).minmax().into_option()
        {
            _ if is_hopeless => Default::default(),
            Some((least, most)) if may_be_long => [0..=least.max(most / 2), least..=most].map(|lanes| {
                let fits = |size: &Lanes| lanes.contains(&target.expected(*size));
                sizes.iter().copied().filter(fits).collect()
            }),
            _ => [sizes.clone(), sizes.clone()],
        };
        let masked = self.candidates(graph, Kind::Masked, shapes(Kind::Masked, looping), None, &[]);
        let single = if known.is_none() { single } else { Vec::new() };
        let once =
            self.candidates(graph, Kind::Once, shapes(Kind::Once, single), None, &[&mains[..], &masked].concat());
        let checks = self.checks(graph);
        let mut all = Vec::new();
        for main in mains.iter().map(Some).chain((setting.form != Some(Form::Main)).then_some(None)) {
            let step = main.map(|main| main.stage.lanes);
            let covers = |lanes: Lanes, leave_last| match (self.left_by(step, leave_last), step) {
                (Some(left), _) => target.at_least(lanes) >= left,
                (_, Some(step)) => {
                    lanes.count >= step.count && (lanes.scalable || !step.scalable)
                        || !step.scalable && target.at_least(lanes) >= step.count.into()
                }
                (None, None) => target.at_least(lanes) >= most,
            };
            let once = once.iter().filter(|tail| covers(tail.stage.lanes, tail.leave_last));
            let mut tails: Vec<_> = once.chain(&masked).copied().map(Some).collect();
            for &leave_last in self.endings(Kind::Once).iter().filter(|_| known.is_some()) {
                let smallest = [false, true].into_iter().filter_map(|scalable| {
                    sizes.iter().find(|&&lanes| lanes.scalable == scalable && covers(lanes, leave_last))
                });
                let (shapes, left) = (smallest.map(|&lanes| (lanes, leave_last)), self.left_by(step, leave_last));
                tails.extend(self.candidates(graph, Kind::Once, shapes, left, &[]).into_iter().map(Some));
            }
            let divides =
                |count: u64| !self.has_gaps && step.is_some_and(|step| count.is_multiple_of(target.expected(step)));
            let exact = self.left_by(step, false).is_some() && known.is_some_and(divides);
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
                let cycles = |trips| checks + self.cycles(trips, main, tail.as_ref(), even);
                let (most_scalar, cycles) = (self.most_scalar(cycles), score(self.samples, cycles));
                let size = main.iter().chain(&tail.as_ref()).map(|priced| priced.price.instructions).sum::<f32>();
                let stages = Stages {
                    even,
                    most_scalar,
                    main: main.map(|main| main.stage),
                    tail: tail.map(|tail| tail.stage),
                    leave_last: tail.is_some_and(|tail| tail.leave_last),
                    ..Stages::default()
                };
                let pace = main.or(tail.as_ref()).map_or(0.0, |priced| self.pace(priced));
                all.push(Choice {
                    stages,
                    cycles,
                    rank: cycles * (1.0 + size * if setting.for_size { 0.05 } else { 0.0004 }),
                    pace,
                });
            }
        }
        let fastest = all.iter().map(|choice| choice.pace).fold(f32::MAX, f32::min);
        let best = all
            .into_iter()
            .filter(|choice| !may_be_long || choice.pace <= fastest * slack)
            .min_by(|a, b| a.rank.total_cmp(&b.rank))?;
        Some((best.cycles, Stages { close: self.close(graph, best.stages), ..best.stages }))
    }

    /// How many iterations take the scalar loop less than half the time. For less of a gain, the test costs more in
    /// mispredictions than it saves.
    fn most_scalar(&self, cycles: impl Fn(u64) -> f32) -> u64 {
        let setting = self.setting;
        let is_forced = setting.options.ignore_cost || setting.form.is_some() || setting.for_size;
        if is_forced
            || self.known_trips.is_some()
            || self.samples[0].0 > MOST_SCALAR
            || self.most_trips <= 2 * MOST_SCALAR
        {
            return 0;
        }
        let is_quicker = |&trips: &u64| 2.0 * (trips as f32 * self.scalar + 1.0) < cycles(trips);
        (1..=MOST_SCALAR).take_while(is_quicker).last().filter(|&trips| trips > 1).unwrap_or(0)
    }

    fn only_step(&self, graph: &mut Graph, lanes: Lanes) -> Option<(f32, Stages)> {
        let is_allowed = self.frame.prepared.dependences.most_lanes == u64::MAX && self.setting.options.allows(false);
        let stage = Some(Stage { kind: Kind::Once, lanes, layout: Layout::default() }).filter(|_| is_allowed)?;
        let cycles = self.checks(graph) + self.price(graph, stage, self.known_trips, false)?.once;
        Some((score(self.samples, |_| cycles), Stages { tail: Some(stage), ..Stages::default() }))
    }

    /// Steps for a short run-time distance, like those of the remainder.
    fn close(&self, graph: &mut Graph, stages: Stages) -> Option<Close> {
        /// A step waits this long for the masked store of the one before.
        const WAIT: f32 = 14.0;
        let (Frame { prepared, body, target }, forced) = (&self.frame, self.setting.options.ignore_cost);
        // Other values and accesses take all steps but the last to be whole.
        let is_free = |carried: &Carried| matches!(carried.idiom, Idiom::Reduction(..) | Idiom::OrderedSum);
        let is_regular = |access| matches!(Address::of(graph, access), Address::Strided { .. } | Address::Uniform);
        let fits = body.region.carried.iter().all(is_free) && body.region.accesses().into_iter().all(is_regular);
        let tail =
            stages.tail.filter(|_| fits && body.lanes_each == 1 && !stages.leave_last && !self.setting.for_size)?;
        let (room, all) = (prepared.dependences.overlaps.room(graph, forced)?, graph.lane_count(tail.lanes, 1));
        let count = graph.binary(Op::UMin, room, all);
        let count = graph.with(Op::UMin, count, prepared.dependences.most_lanes as i64);
        let stage = Stage { kind: Kind::Close(graph.freeze(count)), ..tail };
        let cycles = self.price(graph, stage, None, false)?.each_step.max(WAIT);
        let fewest = if forced { 2 } else { (cycles / self.scalar).ceil().max(2.0) as i64 };
        (fewest < target.expected(tail.lanes) as i64).then_some(Close { stage, fewest })
    }

    /// The cycles of the run-time checks and of the trip count.
    fn checks(&self, graph: &mut Graph) -> f32 {
        let mut plan = PlanBuilder::new(graph);
        self.frame.guard(&mut plan, &[Lanes::fixed(2)], Edge::FALLBACK);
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
            let is_shared = tail.is_some_and(|tail| self.frame.shares_states(main.stage, tail.stage, even));
            let once = main.price.once * if is_shared { 0.6 } else { 1.0 };
            let steps = (left - u64::from(!even)) / lanes;
            left -= steps * lanes;
            // Any remainder is as likely as the one that this count happens to leave.
            if self.known_trips.is_none() && steps > 2 && !even {
                cycles += (left as f32 / lanes as f32 - 0.5) * main.price.each_step;
                left = lanes / 2 + 1;
            }
            cycles += 0.7
                + if steps > 0 {
                    once + steps as f32 * main.price.each_step + unsure(self.known_trips, steps as f32)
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
