//! Moves accesses to fixed addresses out of the loop: a bound, a base pointer, or an accumulator in memory.
//!
//! This is sound if no other access of the loop touches the same bytes. The moved accesses are `parked`, and the
//! dependence analysis proves or checks just that.

use crate::analysis::{Algebra, Aliasing, Poly, is_store, root_of, stored_type};
use crate::ir::{Carried, Graph, Item, Map, Mem, NodeId, Op, Region, Ty};
use indexmap::IndexMap;

pub struct Hoisting<'a> {
    pub aliasing: Aliasing<'a>,
    /// Whether the vector code may end without having run an iteration.
    pub may_run_none: bool,
    /// Whether a whole iteration, with the same memory, can be run before the vector code starts.
    pub may_peel: bool,
    /// Whether one must be, since only that shows an address to be readable.
    pub must_peel: bool,
    pub parked: Vec<NodeId>,
}

impl Hoisting<'_> {
    /// Returns whether anything moved; more addresses may be fixed then.
    pub fn run(&mut self, graph: &mut Graph, region: &mut Region) -> bool {
        let mut algebra = Algebra::default();
        let mut places: IndexMap<Poly, Vec<NodeId>> = IndexMap::default();
        for access in region.accesses() {
            if graph.is_invariant(graph.arg(access, 0)) {
                places.entry(algebra.read(graph, graph.arg(access, 0))).or_default().push(access);
            }
        }
        let (mut replacements, mut moved) = (Map::default(), Vec::new());
        for (place, accesses) in places {
            let ty = stored_type(graph, accesses[0]);
            let outermost = |&access: &NodeId| region.body.iter().any(|item| item.access() == Some(access));
            let stores = accesses.iter().filter(|&&access| is_store(graph, access)).count();
            if accesses.iter().any(|&access| stored_type(graph, access) != ty)
                || stores > 0 && !accesses.iter().all(outermost)
            {
                continue;
            }
            let mem = |graph: &Graph| Mem {
                alignment: accesses.iter().map(|&access| graph.mem(access).alignment).min().unwrap_or(1),
                origins: accesses.iter().flat_map(|&access| graph.mem(access).origins.clone()).collect(),
                certain: true,
                order: None,
                anchor: None,
            };
            // An address that another iteration computes may be poison by flags that hold only there.
            let address = place.build_address(graph, root_of(graph, graph.arg(accesses[0], 0)));
            let initial = match stores < accesses.len() {
                true if accesses.iter().any(|&access| self.can_read(graph, region, access, &place)) => {
                    let mem = graph.new_mem(mem(graph));
                    graph.make(Op::EntryLoad(mem), ty, &[address])
                }
                true => continue,
                false => graph.int(ty, 0),
            };
            let mem = graph.new_mem(mem(graph));
            let always = graph.bool(true);
            self.parked.push(match stores {
                0 => graph.make(Op::Load(mem), ty, &[address, always]),
                _ => graph.make(Op::Store(mem), Ty::VOID, &[address, always, initial]),
            });
            if stores == 0 {
                replacements.extend(accesses.iter().map(|&load| (load, initial)));
                continue;
            }
            let (phi, written) = (graph.fresh(Op::Phi, ty), graph.fresh(Op::Phi, Ty::BOOL));
            let (mut value, mut writes) = (phi, graph.bool(false));
            for &access in &accesses {
                match *graph.args(access) {
                    [_, predicate, stored] => {
                        (value, writes) = (graph.select(predicate, stored, value), graph.or(writes, predicate))
                    }
                    _ => drop(replacements.insert(access, value)),
                }
            }
            // LLVM may have made a phi for the value already, and left only the store.
            let twin = region
                .carried
                .iter()
                .find(|carried| carried.inputs[0] == value && stores == accesses.len() && !self.may_run_none);
            let phi = twin
                .map(|twin| twin.phi)
                .unwrap_or_else(|| region.carried.push_mut(Carried::serial(phi, initial, value)).phi);
            let ever = if graph.is_true(writes) && !self.may_run_none {
                writes
            } else {
                region.carried.push(Carried::serial(written, graph.bool(false), graph.or(written, writes)));
                written
            };
            region.deferred.push(graph.make(Op::Store(mem), Ty::VOID, &[address, ever, phi]));
            moved.extend(accesses);
        }
        let changed = !replacements.is_empty() || !moved.is_empty();
        region.retain_accesses(|access| !moved.contains(&access));
        region.replace(graph, &replacements);
        changed
    }

    /// Whether the address of `access` can be read where the vector code starts, before any check has run.
    fn can_read(&mut self, graph: &Graph, region: &Region, access: NodeId, place: &Poly) -> bool {
        let pointers: Vec<_> = graph
            .cone([graph.arg(access, 0)], |_| true)
            .into_iter()
            .filter(|&node| graph.op(node).mem().is_some())
            .collect();
        let earlier = region
            .body
            .iter()
            .flat_map(Item::descendants)
            .filter_map(Item::access)
            .take_while(|&other| other != access);
        let mut overwriting = earlier.chain(region.deferred.iter().copied()).filter(|&other| is_store(graph, other));
        if overwriting.any(|store| pointers.iter().any(|&pointer| self.aliasing.conflict(graph, store, pointer))) {
            return false;
        }
        let always =
            graph.is_true(graph.arg(access, 1)) && region.body.iter().any(|item| item.access() == Some(access));
        let readable =
            place.variable_part().single().filter(|&(_, factor)| factor == 1).and_then(|(root, _)| graph.at_hand(root));
        let readable = readable.map_or(0, |root| self.aliasing.analyses.function.readable_bytes(root)) as i64;
        let is_inside = (0..=readable - stored_type(graph, access).bytes()).contains(&place.constant_term());
        let is_known = graph.mem(access).certain || is_inside;
        let by_peeling = !is_known && self.may_peel && always && pointers.is_empty();
        self.must_peel |= by_peeling;
        is_known || by_peeling
    }
}
