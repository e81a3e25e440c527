//! The one engine that turns a lane's work into vector operations.
//!
//! A frame supplies the lanes and says which are active; the engine never learns which frame that is. Values are built
//! when they are asked for, one register at a time, so only what a store or a carried value needs is ever built.

mod carried;
mod contiguous;
mod exits;
mod extreme;
mod gather;
mod inner;
mod lanes;
mod listed;
mod mask;
mod memory;
mod ordered;
mod permute;
mod polynomial;
mod reduction;
mod registers;
mod repeated;
mod rows;
mod running;
mod serial;
mod structure;
mod values;

pub use carried::State;
pub use exits::{Lookahead, reset_faults};
pub use mask::Prefix;
pub use reduction::{Partial, total};

use crate::analysis::Group;
use crate::ir::{Anchor, Item, Lanes, Map, NodeId, PlanBuilder, Region, Set};
use crate::target::Target;
use mask::Mask;
use std::ops::{Deref, DerefMut};

/// A value in all lanes of a step: vectors of one type, each at most a register.
pub type Wide = Vec<NodeId>;

/// How interleaved data gets into lanes, and out again.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Layout {
    /// By plain accesses and permutes, rather than by structure loads and stores.
    pub permute_loads: bool,
    pub permute_stores: bool,
}

/// The iteration at which a frame's steps start.
pub struct Origin {
    pub iteration: NodeId,
    /// For the strided accesses with some base and stride: where they are, and how many iterations later that is.
    pub pointers: Map<(NodeId, i64), (NodeId, NodeId)>,
}

impl Origin {
    pub fn at(iteration: NodeId) -> Origin {
        Origin { iteration, pointers: Map::default() }
    }
}

/// The lanes that a frame runs at once.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub lanes: Lanes,
    pub layout: Layout,
    pub origin: &'a Origin,
    /// The iteration in lane zero, counted from the origin.
    pub first: NodeId,
    /// Whether the later lanes hold earlier iterations.
    pub backward: bool,
    /// `None` if all lanes are.
    pub active: Option<Prefix>,
    /// Whether a whole iteration is known to follow the active lanes.
    pub more_follows: bool,
}

/// A group of accesses, with its place in the plan and the lanes that are still in the inner loops around it.
#[derive(Clone)]
struct Site {
    group: Group,
    anchor: Anchor,
    /// The last store before it, or else the start of its stretch.
    since: Anchor,
    live: Mask,
}

pub struct Widener<'a, 'g> {
    plan: &'a mut PlanBuilder<'g>,
    target: &'a Target,
    region: &'a Region,
    step: Step<'a>,
    /// The carried values' states as the step starts.
    states: Vec<State>,
    wide: Map<NodeId, Wide>,
    scalars: Map<NodeId, NodeId>,
    /// The active lanes of the step, then of each inner loop that is open.
    live: Vec<Mask>,
    sites: Map<NodeId, Site>,
    /// Whether the lanes may lie past an exit.
    speculating: bool,
    /// The width of the lanes that masks are kept in, from block to block.
    mask_bits: u32,
    /// The nodes that are computed lane after lane, and their values in each lane.
    serial: Set<NodeId>,
    serial_lanes: Vec<Map<NodeId, NodeId>>,
    /// Loads that are made already, by what they read.
    loaded: Map<contiguous::LoadKey, NodeId>,
}

impl<'g> Deref for Widener<'_, 'g> {
    type Target = PlanBuilder<'g>;

    fn deref(&self) -> &Self::Target {
        self.plan
    }
}

impl DerefMut for Widener<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.plan
    }
}

impl<'a, 'g> Widener<'a, 'g> {
    pub fn new(
        plan: &'a mut PlanBuilder<'g>,
        target: &'a Target,
        region: &'a Region,
        step: Step<'a>,
        states: Vec<State>,
    ) -> Self {
        let live = vec![Mask { prefix: step.active, condition: None }];
        let carried =
            region.inner_loops().into_iter().flat_map(|inner| &inner.carried).map(|carried| plan.bits(carried.phi));
        let mask_bits = carried.filter(|&bits| (8..=64).contains(&bits)).max().unwrap_or(32);
        let (wide, scalars, sites, loaded, serial_lanes) = Default::default();
        let serial = region.serial_nodes(plan);
        Widener {
            plan,
            target,
            region,
            step,
            states,
            wide,
            scalars,
            live,
            sites,
            speculating: false,
            mask_bits,
            serial,
            serial_lanes,
            loaded,
        }
    }

    /// Builds the step, and returns the states after it.
    pub fn run(&mut self) -> Vec<State> {
        self.run_items(&self.region.body);
        (0..self.region.carried.len()).map(|index| self.next_state(index)).collect()
    }

    /// The iteration in lane zero.
    fn first_iteration(&mut self) -> NodeId {
        self.plan.add(self.step.origin.iteration, self.step.first)
    }

    fn run_items(&mut self, items: &[Item]) {
        for stretch in items.split_inclusive(|item| item.access().is_none()) {
            self.place_accesses(stretch).iter().for_each(|site| self.store_group(site));
            if let Some(Item::Loop(inner)) = stretch.last() {
                self.run_inner(inner);
            }
        }
    }

    /// Gives each access its place in the plan, and returns the stores.
    fn place_accesses(&mut self, items: &[Item]) -> Vec<Site> {
        let (mut stores, shared) = (Vec::new(), self.anchor());
        let mut since = shared;
        let only_loads = self.region.stores(self).is_empty() && self.region.inner_loops().is_empty();
        for group in Group::runs(self, items.iter().filter_map(Item::access)) {
            // Straight-line code makes all its loads first, and may share them. So may the taps of a window.
            let is_store = crate::analysis::is_store(self, group.members[0]);
            let shares = !self.region.repeats || only_loads && self.is_in_window(group.members[0]);
            let site = Site {
                group,
                anchor: if is_store || !shares { self.anchor() } else { shared },
                since,
                live: self.live.last().expect("the step's").clone(),
            };
            self.sites.extend(site.group.members.iter().map(|&member| (member, site.clone())));
            if is_store {
                since = site.anchor;
                stores.push(site);
            }
        }
        stores
    }
}
