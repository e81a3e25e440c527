//! Puts a region's accesses in an order in which each can be made for all lanes at once.
//!
//! In a vector step, all lanes of one access come before all lanes of the next. That is sound if no two touches of a
//! byte, one of them a store, change places. Known distances decide the order here; unknown ones become [`Overlaps`].

use super::overlap::{Overlaps, Span};
use super::{Address, Algebra, Aliasing, Bounds, Group, is_store};
use crate::ir::{Graph, Item, Map, NodeId, Op, Region};
use crate::refusal::Refusal;
use itertools::Itertools;

const MOST_ACCESSES: usize = 256;

pub struct Dependences {
    pub overlaps: Overlaps,
    /// No step may have more lanes.
    pub most_lanes: u64,
    /// The distances, in iterations, at which a load reads what a store of the loop wrote.
    pub forwarded: Vec<u64>,
}

/// `from` must come before `to` in any step with more than `distance` lanes.
struct Constraint {
    from: usize,
    to: usize,
    distance: u64,
}

/// What moves as one: a group, or an inner loop.
enum Unit {
    Group(Group),
    Loop(Item),
}

impl Unit {
    fn items(&self) -> Vec<Item> {
        match self {
            Unit::Group(group) => group.members.iter().map(|&member| Item::Access(member)).collect(),
            Unit::Loop(item) => vec![item.clone()],
        }
    }
}

/// Reorders the body. `parked` accesses have been moved out of the loop, and must not meet any other.
pub fn order_accesses(
    graph: &mut Graph,
    region: &mut Region,
    parked: &[NodeId],
    aliasing: Aliasing,
    bounds: &Bounds,
) -> Result<Dependences, Refusal> {
    let accesses = region.accesses();
    if accesses.len() > MOST_ACCESSES {
        return Err(Refusal::TooLarge(MOST_ACCESSES, "loads and stores"));
    }
    let mut algebra = Algebra::default();
    let nested = |access| !region.body.iter().any(|item| item.access() == Some(access));
    let spans: Vec<_> = accesses.iter().map(|&access| Span::of(graph, &mut algebra, access, nested(access))).collect();
    // A store whose own lanes overlap keeps their order only as a scatter, and only outside inner loops.
    let own = spans.iter().filter(|span| span.nested && is_store(graph, span.access)).map(|span| (span, span));
    let pairs = spans.iter().tuple_combinations().filter(|(a, b)| aliasing.conflict(graph, a.access, b.access));
    let pairs: Vec<_> = pairs.chain(own).collect();

    let attempts = [true, false].map(|merge| {
        let units = form_units(graph, &region.body, merge);
        let (order, most_lanes) = arrange(graph, region, &units, &pairs)?;
        Some((order.into_iter().flat_map(|unit| units[unit].items()).collect::<Vec<_>>(), most_lanes))
    });
    let (body, most_lanes) =
        attempts.into_iter().flatten().rev().max_by_key(|&(_, lanes)| lanes).ok_or(Refusal::Dependence)?;
    region.body = body;

    let position: Map<_, _> = region.accesses().into_iter().zip(0..).collect();
    let mut dependences = Dependences { overlaps: Overlaps::default(), most_lanes, forwarded: Vec::new() };
    for &(a, b) in &pairs {
        match a.meetings(b) {
            Some(meetings) => {
                let toward_load = if is_store(graph, a.access) { 1 } else { -1 };
                let read_back = meetings.map(|distance| distance * toward_load).find(|&distance| distance > 0);
                dependences.forwarded.extend(
                    read_back.filter(|_| is_store(graph, a.access) != is_store(graph, b.access)).map(|d| d as u64),
                );
            }
            None if aliasing.parallel && position[&a.access] <= position[&b.access] => {}
            None if position[&a.access] <= position[&b.access] => {
                dependences.overlaps.keep_order(graph, bounds, a, b, false)?
            }
            None => dependences.overlaps.keep_order(graph, bounds, b, a, true)?,
        }
    }
    let parked: Vec<_> = parked.iter().map(|&access| Span::of(graph, &mut algebra, access, false)).collect();
    for (index, a) in parked.iter().enumerate() {
        for b in spans.iter().chain(&parked[..index]) {
            if aliasing.conflict(graph, a.access, b.access) {
                dependences.overlaps.keep_apart(graph, bounds, a, b)?;
            }
        }
    }
    Ok(dependences)
}

/// With `merge`, a structure's loads gather at the first of them and its stores at the last.
fn form_units(graph: &Graph, body: &[Item], merge: bool) -> Vec<Unit> {
    let (mut units, mut open) = (Vec::new(), 0);
    for item in body {
        let Some(access) = item.access() else {
            units.push(Unit::Loop(item.clone()));
            open = units.len();
            continue;
        };
        let admitting = |unit: &Unit| matches!(unit, Unit::Group(group) if merge && group.admits(graph, access));
        let Some(found) = units[open..].iter().position(admitting).map(|found| open + found) else {
            units.push(Unit::Group(Group::of(access)));
            continue;
        };
        if let Unit::Group(group) = &mut units[found] {
            group.members.push(access);
        }
        if is_store(graph, access) {
            units[found..].rotate_left(1);
        }
    }
    units
}

/// The order that allows the most lanes, and that number.
fn arrange(graph: &Graph, region: &Region, units: &[Unit], pairs: &[(&Span, &Span)]) -> Option<(Vec<usize>, u64)> {
    let contents: Vec<_> = units.iter().map(|unit| Region { body: unit.items(), ..Region::default() }).collect();
    let unit_of: Map<NodeId, usize> = contents
        .iter()
        .enumerate()
        .flat_map(|(unit, content)| content.accesses().into_iter().map(move |access| (access, unit)))
        .collect();
    let mut constraints = Vec::new();
    for (to, content) in contents.iter().enumerate() {
        let feeding = loads_feeding(graph, region, content.roots()).into_iter().map(|load| unit_of[&load]);
        constraints.extend(feeding.filter(|&from| from != to).map(|from| Constraint { from, to, distance: 0 }));
        if matches!(units[to], Unit::Loop(_)) {
            let others = (0..units.len()).filter(|&other| other != to);
            constraints.extend(others.map(|other| Constraint { from: other.min(to), to: other.max(to), distance: 0 }));
        }
    }
    // No store is made before the step knows how many of its lanes stay in the loop.
    for load in loads_feeding(graph, region, region.exits.clone()) {
        let stores = region.stores(graph).into_iter();
        constraints.extend(stores.map(|store| Constraint { from: unit_of[&load], to: unit_of[&store], distance: 0 }));
    }
    for (a, b) in pairs {
        let (first, second) = (unit_of[&a.access], unit_of[&b.access]);
        for distance in a.meetings(b).into_iter().flatten() {
            let (from, to) = if distance >= 0 { (first, second) } else { (second, first) };
            if from != to || distance < 0 {
                constraints.push(Constraint { from, to, distance: distance.unsigned_abs() });
            }
        }
    }
    let limits = constraints
        .iter()
        .map(|constraint| constraint.distance)
        .filter(|&distance| distance > 1)
        .sorted()
        .rev()
        .dedup();
    [u64::MAX].into_iter().chain(limits).find_map(|lanes| Some((sort(units.len(), &constraints, lanes)?, lanes)))
}

/// The loads that `roots` are computed from in one step, also through other lanes of carried values.
fn loads_feeding(graph: &Graph, region: &Region, mut roots: Vec<NodeId>) -> Vec<NodeId> {
    loop {
        let cone = graph.variant_cone(roots.iter().copied());
        let used = region.carried.iter().filter(|carried| cone.binary_search(&carried.phi).is_ok());
        let more: Vec<_> =
            used.flat_map(|carried| carried.inputs.clone()).filter(|input| !roots.contains(input)).collect();
        if more.is_empty() {
            return cone.into_iter().filter(|&node| matches!(graph.op(node), Op::Load(_))).collect();
        }
        roots.extend(more);
    }
}

/// A topological order that stays as near to the source's as it can.
fn sort(count: usize, constraints: &[Constraint], lanes: u64) -> Option<Vec<usize>> {
    fn place(unit: usize, before: &[Vec<usize>], entered: &mut [bool], order: &mut Vec<usize>) -> Option<()> {
        if !order.contains(&unit) {
            (!std::mem::replace(&mut entered[unit], true)).then_some(())?;
            before[unit].iter().try_for_each(|&earlier| place(earlier, before, entered, order))?;
            order.push(unit);
        }
        Some(())
    }
    let mut before = vec![Vec::new(); count];
    constraints
        .iter()
        .filter(|constraint| constraint.distance < lanes)
        .for_each(|constraint| before[constraint.to].push(constraint.from));
    before.iter_mut().for_each(|earlier| earlier.sort_unstable());
    let (mut entered, mut order) = (vec![false; count], Vec::new());
    (0..count).try_for_each(|unit| place(unit, &before, &mut entered, &mut order))?;
    Some(order)
}

impl Dependences {
    /// Whether the lanes of a step may stand for the iterations in either order.
    pub fn lanes_commute(graph: &Graph, region: &Region) -> bool {
        region.stores(graph).into_iter().all(|store| match Address::of(graph, store) {
            Address::Strided { stride, .. } => stride.abs() >= super::stored_type(graph, store).bytes(),
            _ => false,
        })
    }
}
