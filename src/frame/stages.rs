//! Searches the sizes and layouts of a loop's main stage and remainder for the fastest pair.

use super::choice::{Setting, score};
use super::counted::{Close, Stages};
use super::steps::{Frame, Kind, Stage};
use super::timing::Priced;
use crate::analysis::{Address, Group, is_store};
use crate::ir::{Carried, Graph, Idiom, Lanes, Op, Region};
use crate::options::Form;
use crate::target::REGISTER_BITS;
use crate::widen::Layout;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// In cycles.
const LONG_STEP: f32 = 12.0;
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
    fn endings(&self) -> &'static [bool] {
        if self.has_gaps && self.frame.prepared.completes { &[false, true] } else { &[false] }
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

    fn may_be_long(&self) -> bool {
        self.samples.iter().any(|&(trips, _)| trips > 200) && !self.setting.for_size
    }

    /// Whether long runs would pay too much for what this pace gains on short ones.
    fn is_too_slow(&self, pace: f32, fastest: f32) -> bool {
        self.may_be_long() && pace > fastest * if self.frame.prepared.beyond_llvm { 1.35 } else { 1.06 }
    }

    fn most_lanes(&self) -> u64 {
        self.most_trips.saturating_mul(self.frame.body.lanes_each.into())
    }

    /// The main loops that are worth a remainder.
    fn mains(&self, graph: &mut Graph, sizes: &[Lanes]) -> Vec<Priced> {
        let Setting { target, form, for_size, .. } = *self.setting;
        if form.map_or(for_size, |form| form != Form::Main) {
            return Vec::new();
        }
        let fitting = sizes.iter().filter(|&&lanes| target.expected(lanes) <= self.most_lanes() || form.is_some());
        let mains = self.candidates(graph, Kind::Main, fitting.map(|&lanes| (lanes, false)), None, &[]);
        let fastest = mains.iter().map(|main| self.pace(main)).fold(f32::MAX, f32::min);
        let is_needless = |main: &Priced| {
            let does_as_well = |other: &Priced| {
                other.stage.lanes.scalable == main.stage.lanes.scalable
                    && other.stage.lanes.count < main.stage.lanes.count
                    && self.pace(other) <= self.pace(main)
            };
            self.is_too_slow(self.pace(main), fastest) || self.may_be_long() && mains.iter().any(does_as_well)
        };
        mains.iter().copied().filter(|main| !is_needless(main)).collect()
    }

    /// The single masked steps and the masked loops that may suit these main loops, whatever they leave.
    fn remainders(&self, graph: &mut Graph, sizes: &[Lanes], mains: &[Priced]) -> Vec<Priced> {
        let (target, each) = (self.setting.target, self.frame.body.lanes_each as f32);
        let is_hopeless = !mains.is_empty() && mains.iter().all(|main| self.pace(main) * each > self.scalar);
        if is_hopeless && !self.setting.options.ignore_cost {
            return Vec::new();
        }
        let steps = mains.iter().map(|main| target.expected(main.stage.lanes)).minmax().into_option();
        let [looping, single] = match steps.filter(|_| self.may_be_long()) {
            Some((least, most)) => [0..=least.max(most / 2), least..=most],
            None => [0..=u64::MAX, 0..=u64::MAX],
        };
        let shapes = |wanted: RangeInclusive<u64>| {
            let fitting = sizes.iter().copied().filter(move |&lanes| wanted.contains(&target.expected(lanes)));
            fitting.cartesian_product(self.endings().iter().copied())
        };
        let masked = self.candidates(graph, Kind::Masked, shapes(looping), None, &[]);
        let single = shapes(single).filter(|_| self.known_trips.is_none());
        [self.candidates(graph, Kind::Once, single, None, &[mains, &masked].concat()), masked].concat()
    }

    /// Whether one step of `lanes` takes all that a main loop with this step leaves.
    fn covers(&self, lanes: Lanes, step: Option<Lanes>, leave_last: bool) -> bool {
        let least = self.setting.target.at_least(lanes);
        match (self.left_by(step, leave_last), step) {
            (Some(left), _) => least >= left,
            (_, Some(step)) if step.scalable => lanes.scalable && lanes.count >= step.count,
            (_, Some(step)) => least >= step.count.into(),
            (None, None) => least >= self.most_lanes(),
        }
    }

    /// Whether a main loop with this step can run exactly `trips` iterations.
    fn divides(&self, step: Option<Lanes>, trips: Option<u64>) -> bool {
        let (target, each) = (self.setting.target, u64::from(self.frame.body.lanes_each));
        !self.has_gaps
            && step.zip(trips).is_some_and(|(step, trips)| (trips * each).is_multiple_of(target.expected(step)))
    }

    /// What may follow a main loop with this step. `None` is the scalar loop, or nothing if the step divides the count.
    fn tails(&self, graph: &mut Graph, step: Option<Lanes>, sizes: &[Lanes], all: &[Priced]) -> Vec<Option<Priced>> {
        let fits =
            |tail: &Priced| tail.stage.kind != Kind::Once || self.covers(tail.stage.lanes, step, tail.leave_last);
        let mut tails = all.iter().copied().filter(fits).map(Some).collect_vec();
        for &leave_last in self.endings().iter().filter(|_| self.known_trips.is_some()) {
            let smallest = [false, true].into_iter().filter_map(|scalable| {
                sizes.iter().find(|&&lanes| lanes.scalable == scalable && self.covers(lanes, step, leave_last))
            });
            let (shapes, left) = (smallest.map(|&lanes| (lanes, leave_last)), self.left_by(step, leave_last));
            tails.extend(self.candidates(graph, Kind::Once, shapes, left, &[]).into_iter().map(Some));
        }
        if step.is_some() && (self.is_exact(step) || tails.is_empty()) {
            tails.push(None);
        }
        tails
    }

    fn is_exact(&self, step: Option<Lanes>) -> bool {
        self.left_by(step, false).is_some() && self.divides(step, self.known_trips)
    }

    fn choice(&self, checks: f32, main: Option<&Priced>, tail: Option<&Priced>) -> Choice {
        let step = main.map(|main| main.stage.lanes);
        let even =
            if tail.is_some() { self.divides(step, self.strip.or(self.known_trips)) } else { self.is_exact(step) };
        let cycles = |trips| checks + self.cycles(trips, main, tail, even);
        let stages = Stages {
            even,
            most_scalar: self.most_scalar(cycles),
            main: main.map(|main| main.stage),
            tail: tail.map(|tail| tail.stage),
            leave_last: tail.is_some_and(|tail| tail.leave_last),
            ..Stages::default()
        };
        let size = main.iter().chain(&tail).map(|priced| priced.price.instructions).sum::<f32>();
        let (cycles, charge) = (score(self.samples, cycles), if self.setting.for_size { 0.05 } else { 0.0004 });
        let pace = main.or(tail).map_or(0.0, |priced| self.pace(priced));
        Choice { stages, cycles, rank: cycles * (1.0 + size * charge), pace }
    }

    pub fn best(&self, graph: &mut Graph) -> Option<(f32, Stages)> {
        if let Some(count) = self.frame.prepared.one_step {
            return self.only_step(graph, Lanes::fixed(count));
        }
        let sizes = self.lane_choices(graph);
        let mains = self.mains(graph, &sizes);
        let (remainders, checks) = (self.remainders(graph, &sizes, &mains), self.checks(graph));
        let mut all = Vec::new();
        for main in mains.iter().map(Some).chain((self.setting.form != Some(Form::Main)).then_some(None)) {
            let tails = self.tails(graph, main.map(|main| main.stage.lanes), &sizes, &remainders);
            all.extend(tails.iter().map(|tail| self.choice(checks, main, tail.as_ref())));
        }
        let fastest = all.iter().map(|choice| choice.pace).fold(f32::MAX, f32::min);
        let quick = all.into_iter().filter(|choice| !self.is_too_slow(choice.pace, fastest));
        let best = quick.min_by(|a, b| a.rank.total_cmp(&b.rank))?;
        Some((best.cycles, Stages { close: self.close(graph, best.stages), ..best.stages }))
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
}
