//! Prices the stages of a counted loop, and a whole run through them.

use super::choice::unsure;
use super::stages::Chooser;
use super::steps::{Kind, Stage};
use crate::cost::{self, Price};
use crate::ir::{Carried, Edge, Goal, Graph, Lanes, PlanBuilder};
use crate::widen::Origin;

/// The longest run that is ever left to the scalar loop for being short.
const MOST_SCALAR: u64 = 7;

#[derive(Clone, Copy)]
pub struct Priced {
    pub stage: Stage,
    pub price: Price,
    pub leave_last: bool,
}

impl Chooser<'_> {
    /// The stage alone, for `count` lanes or for any number.
    pub fn price(&self, graph: &mut Graph, stage: Stage, count: Option<u64>, more_follows: bool) -> Option<Price> {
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

    /// The cycles for a lane in a long run.
    pub fn pace(&self, priced: &Priced) -> f32 {
        priced.price.each_step / self.setting.target.expected(priced.stage.lanes) as f32
    }

    /// The cycles of the run-time checks and of the trip count.
    pub fn checks(&self, graph: &mut Graph) -> f32 {
        let mut plan = PlanBuilder::new(graph);
        self.frame.guard(&mut plan, &[Lanes::fixed(2)], Edge::FALLBACK);
        plan.jump(Edge { to: Goal::Finish, args: self.frame.prepared.trips.into_iter().collect() });
        let plan = plan.finish();
        cost::price(graph, self.setting.target, &plan).map_or(0.0, |price| price.once)
    }

    pub fn cycles(&self, trips: u64, main: Option<&Priced>, tail: Option<&Priced>, even: bool) -> f32 {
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

    /// How many iterations take the scalar loop less than half the time. For less of a gain, the test costs more in
    /// mispredictions than it saves.
    pub fn most_scalar(&self, cycles: impl Fn(u64) -> f32) -> u64 {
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
}
