//! Run-time checks for accesses whose distance is not known.

use super::{Address, Algebra, Bounds, Poly, is_counter, stored_type};
use crate::ir::{Graph, IntPredicate, ListId, Map, NodeId, Op, Ty};
use crate::refusal::Refusal;
use indexmap::IndexMap;
use std::ops::RangeInclusive;

const MOST_CHECKS: usize = 96;

/// The bytes that an access touches.
pub struct Span {
    pub access: NodeId,
    /// Whether it is in an inner loop.
    pub nested: bool,
    address: Poly,
    size: i64,
    /// The constant step from one iteration to the next.
    stride: Option<i64>,
    /// No iteration moves it by more than this, nor backward.
    pace: Option<i64>,
    order: Option<ListId>,
}

impl Span {
    pub fn of(graph: &mut Graph, algebra: &mut Algebra, access: NodeId, nested: bool) -> Span {
        let (address, size) = (algebra.read(graph, graph.arg(access, 0)), stored_type(graph, access).bytes());
        let order = graph.mem(access).order;
        let (stride, pace) = match Address::of(graph, access) {
            _ if order.is_some() => (None, None),
            Address::Strided { stride, .. } => (Some(stride), Some(stride).filter(|&stride| stride > 0)),
            Address::Packed { .. } => (None, Some(size)),
            _ => (None, None),
        };
        Span { access, nested, address, size, stride, pace, order }
    }

    /// For two accesses that move together: their stride, and how far `other` is ahead.
    fn beside(&self, other: &Span) -> Option<(i64, Poly)> {
        let stride = self.stride.filter(|_| self.stride == other.stride)?;
        Some((stride, other.address.minus(&self.address)))
    }

    /// If it is known, how many iterations after this access `other` may touch one of its bytes.
    pub fn meetings(&self, other: &Span) -> Option<RangeInclusive<i64>> {
        if self.order.is_some() && (self.order, self.size, &self.address) == (other.order, other.size, &other.address) {
            return Some(0..=0);
        }
        let (stride, distance) = self.beside(other).filter(|_| !self.nested && !other.nested)?;
        let distance = distance.constant()?;
        // They meet if `distance + stride * iterations` lies strictly between `-other.size` and `self.size`.
        let (low, high) = (1 - other.size - distance, self.size - 1 - distance);
        let (low, high) = if stride > 0 { (low, high) } else { (-high, -low) };
        Some(-(-low).div_euclid(stride.abs())..=high.div_euclid(stride.abs()))
    }
}

/// A bound on a distance: `variable + per_lane * lanes`, plus a constant that is kept beside it.
#[derive(Clone, PartialEq, Eq, Hash, Default)]
struct Limit {
    variable: Poly,
    per_lane: i64,
}

/// The vector code is wrong if the distance lies strictly between the limits.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Check {
    distance: Poly,
    low: Limit,
    high: Limit,
}

impl Check {
    fn is_in_one_array(&self, graph: &Graph) -> bool {
        self.distance.atoms().all(|atom| graph.ty(atom) != Ty::PTR)
    }
}

#[derive(Default)]
pub struct Overlaps {
    /// With the constants of the two limits. Checks that differ in those alone are merged.
    checks: IndexMap<Check, (i64, i64)>,
    /// Conditions under which the checks' own arithmetic may overflow.
    overflows: Vec<NodeId>,
    /// Where each access starts and ends, over all iterations.
    extents: Map<NodeId, (Poly, Poly)>,
}

impl Overlaps {
    pub fn count(&self) -> usize {
        self.checks.len()
    }

    fn add(&mut self, distance: &Poly, low: (Poly, i64), high: (Poly, i64)) -> Result<(), Refusal> {
        let constant = |(bound, _): &(Poly, i64)| bound.constant_term().wrapping_sub(distance.constant_term());
        let limit = |(bound, per_lane): &(Poly, i64)| Limit { variable: bound.variable_part(), per_lane: *per_lane };
        let mut check = Check { distance: distance.variable_part(), low: limit(&low), high: limit(&high) };
        let mut constants = (constant(&low), constant(&high));
        if check.distance.constant().is_some() {
            let [low, high] = [&check.low, &check.high].map(|limit| *limit == Limit::default());
            if low && constants.0 >= 0 || high && constants.1 <= 0 {
                return Ok(());
            }
            // Then all but the shortest runs would fail the check.
            if low || high {
                return Err(Refusal::Dependence);
            }
        }
        let negated = |limit: &Limit| Limit { variable: limit.variable.scaled(-1), per_lane: -limit.per_lane };
        let mirrored =
            Check { distance: check.distance.scaled(-1), low: negated(&check.high), high: negated(&check.low) };
        if self.checks.contains_key(&mirrored) {
            (check, constants) = (mirrored, (constants.1.wrapping_neg(), constants.0.wrapping_neg()));
        }
        let merged = self.checks.entry(check).or_insert(constants);
        *merged = (merged.0.min(constants.0), merged.1.max(constants.1));
        if self.checks.len() > MOST_CHECKS {
            Err(Refusal::TooLarge(MOST_CHECKS, "pairs of pointers that may overlap"))
        } else {
            Ok(())
        }
    }

    /// The vector step makes `first` before `second`; `swapped` if one scalar iteration does the opposite.
    pub(super) fn keep_order(
        &mut self,
        graph: &mut Graph,
        bounds: &Bounds,
        first: &Span,
        second: &Span,
        swapped: bool,
    ) -> Result<(), Refusal> {
        let invariant = |poly: &Poly| poly.atoms().all(|atom| graph.is_invariant(atom));
        if first.nested || second.nested {
            return self.keep_lanes_apart(graph, bounds, first, second);
        }
        if let Some((stride, distance)) = first.beside(second).filter(|(_, distance)| invariant(distance)) {
            let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
            let length = bounds.last.get(&iteration).map(|last| last.shifted(1).scaled(stride));
            // Whole rows apart, as in `out[channel * count + i]`.
            if first.size.max(second.size) <= stride.abs()
                && length
                    .and_then(|length| distance.ratio(&length))
                    .is_some_and(|rows| (1..1 << 16).contains(&rows.unsigned_abs()))
            {
                return Ok(());
            }
            // Wrong if `second` touches a byte in an earlier lane than `first` does.
            let nearest = if swapped { 0 } else { stride };
            let (low, high) = (Poly::from(-second.size), Poly::from(first.size));
            return match stride > 0 {
                true => self.add(&distance, (low.shifted(nearest), 0), (high.shifted(-stride), stride)),
                false => self.add(&distance, (low.shifted(-stride), stride), (high.shifted(nearest), 0)),
            };
        }
        // What starts behind and is no faster never catches up, as when a filter works in place.
        let lead = first.stride.filter(|&stride| second.pace.is_some_and(|pace| pace <= stride));
        self.compare_extents(graph, bounds, first, second, lead.map(|stride| if swapped { 0 } else { stride }))
    }

    pub(super) fn keep_apart(&mut self, graph: &mut Graph, bounds: &Bounds, a: &Span, b: &Span) -> Result<(), Refusal> {
        self.compare_extents(graph, bounds, a, b, None)
    }

    /// An inner loop runs all lanes in step, so no lane may touch what another does, at any time.
    fn keep_lanes_apart(&mut self, graph: &mut Graph, bounds: &Bounds, a: &Span, b: &Span) -> Result<(), Refusal> {
        let same_column = |(stride, _): &(i64, Poly)| stride.abs() >= a.size.max(b.size);
        let Some((stride, mut distance)) = a.beside(b).filter(same_column) else {
            return self.keep_apart(graph, bounds, a, b);
        };
        let counters: Vec<_> =
            a.address.atoms().chain(b.address.atoms()).filter(|&atom| !graph.is_invariant(atom)).collect();
        let mut row: Option<Poly> = None;
        for counter in counters.into_iter().filter(|&atom| graph.op(atom) != Op::Iteration) {
            for (_, step) in
                [a, b].iter().filter_map(|span| span.address.split(counter)).filter(|(_, step)| *step != 0.into())
            {
                let pitch = row.get_or_insert(step.clone());
                if !is_counter(graph, counter)
                    || step.ratio(pitch).is_none()
                    || step.atoms().any(|atom| !graph.is_invariant(atom))
                {
                    return self.keep_apart(graph, bounds, a, b);
                }
            }
            let Some((rest, _)) = distance.split(counter) else { return Err(Refusal::UnknownExtent) };
            distance = rest;
        }
        match row {
            None if distance == 0.into() => Ok(()),
            // Each lane has a column of its own, if a row is longer than the lanes of a step are wide.
            Some(row) if distance.ratio(&row).is_some() => self.add_row(graph, bounds, &row, stride.abs()),
            _ => self.keep_apart(graph, bounds, a, b),
        }
    }

    fn add_row(&mut self, graph: &mut Graph, bounds: &Bounds, row: &Poly, stride: i64) -> Result<(), Refusal> {
        let iteration = graph.make(Op::Iteration, Ty::I64, &[]);
        let width = bounds.last.get(&iteration).ok_or(Refusal::UnknownExtent)?.shifted(1).scaled(stride);
        match (row.constant(), width.constant()) {
            (Some(row), Some(width)) if row.abs() >= width => Ok(()),
            (Some(row), _) if row.abs() < 4 * stride => Err(Refusal::Dependence),
            _ => self.add(row, (width.scaled(-1), 0), (width, 0)),
        }
    }

    /// With a `lead`, `b` may also end up to that far past the start of `a`.
    fn compare_extents(
        &mut self,
        graph: &mut Graph,
        bounds: &Bounds,
        a: &Span,
        b: &Span,
        lead: Option<i64>,
    ) -> Result<(), Refusal> {
        if a.access == b.access {
            return Err(Refusal::Dependence);
        }
        let mut extent = |span: &Span| {
            if let Some(known) = self.extents.get(&span.access) {
                return Some(known.clone());
            }
            let [low, high] = [false, true].map(|upper| bounds.extreme(graph, &span.address, upper));
            // An access that is always made cannot overflow: each of its addresses is a real one.
            if !graph.mem(span.access).certain || bounds.may_stop_early {
                self.overflows.extend(bounds.too_long(graph, &span.address)?);
                self.overflows.extend(huge_steps(graph, &span.address)?);
            }
            Some(self.extents.entry(span.access).or_insert((low?, high?.shifted(span.size))).clone())
        };
        let ((a_low, a_high), (b_low, b_high)) = extent(a).zip(extent(b)).ok_or(Refusal::UnknownExtent)?;
        // Accesses that cover the same stretch of one array would never pass the check.
        if lead.is_none() && a_low == b_low && a_high == b_high {
            return Err(Refusal::Dependence);
        }
        let low = lead.map_or(b_low.minus(&b_high), |lead| (lead - b.size).into());
        self.add(&b_low.minus(&a_low), (low, 0), (a_high.minus(&a_low), 0))
    }

    /// How many lanes the distances between accesses that move together leave room for. This is a guess, which
    /// [`Overlaps::hazards`] must confirm. Without `any`, only distances within one array count as likely to be short.
    pub fn room(&self, graph: &mut Graph, any: bool) -> Option<NodeId> {
        let checks: Vec<_> = self.checks.iter().filter(|(check, _)| any || check.is_in_one_array(graph)).collect();
        let room = |(check, &(low, high)): (&Check, &(i64, i64))| {
            let (limit, constant) = if check.high.per_lane > 0 { (&check.high, high) } else { (&check.low, low) };
            let ahead = check.distance.minus(&limit.variable.shifted(constant)).scaled(limit.per_lane.signum());
            let bytes = ahead.build(graph);
            (limit.per_lane != 0).then(|| graph.with(Op::UDiv, bytes, limit.per_lane.abs()))
        };
        let rooms: Vec<_> = checks.into_iter().filter_map(room).collect();
        (!rooms.is_empty()).then(|| graph.fold_tree(Op::UMin, Default::default(), &rooms))
    }

    /// Conditions under which a step of up to `lanes` lanes is wrong.
    pub fn hazards(&self, graph: &mut Graph, lanes: NodeId, trips: Option<NodeId>) -> Vec<NodeId> {
        let hazard = |(check, &(low, high)): (&Check, &(i64, i64))| {
            // Rows of one array are often no longer than the loop, which may be shorter than a step.
            let limit = trips.filter(|&trips| check.is_in_one_array(graph) || graph.constant(trips).is_some());
            let lanes = limit.map_or(lanes, |trips| graph.binary(Op::UMin, lanes, trips));
            let lanes = Algebra::default().read(graph, lanes);
            let bound = |limit: &Limit, constant| limit.variable.plus(&lanes.scaled(limit.per_lane)).shifted(constant);
            let (low, high) = (bound(&check.low, low), bound(&check.high, high));
            // Of the two ways to test an interval, take the one with the simpler offset.
            let offsets = [check.distance.minus(&low).shifted(-1), high.minus(&check.distance).shifted(-1)];
            let offset = offsets.into_iter().min_by_key(Poly::size).expect("two").build(graph);
            let width = high.minus(&low).shifted(-1).build(graph);
            graph.compare(IntPredicate::ULT, offset, width)
        };
        self.checks.iter().map(hazard).chain(self.overflows.iter().copied()).collect()
    }
}

/// For accesses to one array that move toward each other, or of which one stands still: how many iterations come before
/// they meet. If they have met already, that is more than any loop runs.
pub fn iterations_to_crossing(graph: &mut Graph, a: NodeId, b: NodeId) -> Option<NodeId> {
    let (iteration, mut algebra) = (graph.make(Op::Iteration, Ty::I64, &[]), Algebra::default());
    let mut line = |access| {
        let (base, step) = algebra.read(graph, graph.arg(access, 0)).split(iteration)?;
        Some((base, step.constant().filter(|step| step.unsigned_abs() < 1 << 20)?))
    };
    let ((from, up), (to, down)) = (line(a)?, line(b)?);
    let gap = to.minus(&from);
    let in_one_array = gap.atoms().all(|atom| graph.is_invariant(atom) && graph.ty(atom) != Ty::PTR);
    let gap = (in_one_array && up * down <= 0 && up != down).then(|| gap.scaled((up - down).signum()).build(graph))?;
    Some(graph.with(Op::UDiv, gap, (up - down).abs()))
}

/// Conditions under which a step of `address` does not fit 32 bits.
fn huge_steps(graph: &mut Graph, address: &Poly) -> Option<Vec<NodeId>> {
    let counters: Vec<_> = address.atoms().filter(|&atom| is_counter(graph, atom)).collect();
    let test = |counter| {
        let step = address.split(counter)?.1.shifted(1 << 31).build(graph);
        Some(graph.compare_with(IntPredicate::UGT, step, u32::MAX.into()))
    };
    counters.into_iter().map(test).collect()
}
