//! Moves accesses to fixed addresses out of the loop: a bound, a base pointer, or an accumulator in memory.
//!
//! This is sound if no other access of the loop touches the same bytes. The moved accesses are `parked`, and the
//! dependence analysis proves or checks just that.

use crate::analysis::{Algebra, Aliasing, Poly, is_store, root_of, stored_type};
use crate::ir::{Carried, Graph, IntPredicate, Map, Mem, NodeId, Op, Region, Ty};
use crate::llvm::{Block, Opcode, Value};
use indexmap::IndexMap;
use itertools::Itertools;

/// How far to look back for a load from the same address.
const MOST_BLOCKS_BEFORE: usize = 4;

pub struct Hoisting<'a> {
    pub aliasing: Aliasing<'a>,
    /// The block that the vector code follows. Without one it starts at the header, and may run no iteration.
    pub preheader: Option<Block>,
    /// Whether a whole iteration, with the same memory, can be run before the vector code starts.
    pub may_peel: bool,
    /// Whether one must be, since only that shows an address to be readable.
    pub must_peel: bool,
    pub parked: Vec<NodeId>,
    /// If one of these holds, some value that was loaded ahead is wrong.
    pub hazards: Vec<NodeId>,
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
                true => {
                    let readable = |&access: &NodeId| self.safe_address(graph, region, access, &place, address);
                    let Some(address) = accesses.iter().find_map(readable) else { continue };
                    let mem = graph.new_mem(mem(graph));
                    graph.make(Op::EntryLoad(mem), ty, &[address])
                }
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
                .find(|carried| carried.inputs[0] == value && stores == accesses.len() && self.preheader.is_some());
            let phi = twin
                .map(|twin| twin.phi)
                .unwrap_or_else(|| region.carried.push_mut(Carried::serial(phi, initial, value)).phi);
            let ever = if graph.is_true(writes) && self.preheader.is_some() {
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

    /// Where to load for `access` when the vector code starts, before any check has run.
    fn safe_address(
        &mut self,
        graph: &mut Graph,
        region: &Region,
        access: NodeId,
        place: &Poly,
        address: NodeId,
    ) -> Option<NodeId> {
        let earlier = region.accesses().into_iter().take_while(|&other| other != access);
        let stores = earlier.chain(region.deferred.iter().copied()).filter(|&other| is_store(graph, other));
        let stores = stores.collect_vec();
        let threats = |pointers: Vec<NodeId>| {
            let pairs = stores.iter().copied().cartesian_product(pointers);
            pairs.filter(|&(store, pointer)| self.aliasing.conflict(graph, store, pointer)).collect_vec()
        };
        let pointers = loaded_ahead(graph, &[access]);
        if threats(pointers.clone()).is_empty() {
            return self.can_read(graph, region, access, place, pointers.is_empty()).then_some(address);
        }
        let threats = threats(loaded_ahead(graph, &[&stores[..], &[access]].concat()));
        // If the first iteration changes a pointer before it follows it, the old one may lead nowhere. The load then
        // goes to where that pointer lies.
        let is_sure = graph.mem(access).certain && region.inner_loops().is_empty() && region.deferred.is_empty();
        let is_like = |&pointer: &NodeId| {
            graph.bits(pointer) >= graph.bits(access) && graph.mem(pointer).alignment >= graph.mem(access).alignment
        };
        let refuge = graph.arg(pointers.into_iter().find(is_like).filter(|_| is_sure)?, 0);
        let meet = |(store, pointer)| meet_at_first(graph, region, store, pointer);
        let meetings: Vec<_> = threats.into_iter().map(meet).collect::<Option<_>>()?;
        let is_stale = graph.any_of(meetings);
        self.hazards.push(is_stale);
        Some(graph.select(is_stale, refuge, address))
    }

    fn can_read(&mut self, graph: &Graph, region: &Region, access: NodeId, place: &Poly, is_direct: bool) -> bool {
        let always =
            graph.is_true(graph.arg(access, 1)) && region.body.iter().any(|item| item.access() == Some(access));
        let readable =
            place.variable_part().single().filter(|&(_, factor)| factor == 1).and_then(|(root, _)| graph.at_hand(root));
        let readable = readable.map_or(0, |root| self.aliasing.analyses.function.readable_bytes(root)) as i64;
        let is_inside = (0..=readable - stored_type(graph, access).bytes()).contains(&place.constant_term());
        let is_known = graph.mem(access).certain || is_inside || self.was_read(&graph.mem(access).origins);
        let by_peeling = !is_known && self.may_peel && always && is_direct;
        self.must_peel |= by_peeling;
        is_known || by_peeling
    }

    /// Whether the code just before the loop makes the same load, with no call or fence after it that might free it.
    fn was_read(&self, origins: &[Value]) -> bool {
        let blocks = std::iter::successors(self.preheader, |block| block.predecessors().exactly_one().ok());
        let before =
            blocks.take(MOST_BLOCKS_BEFORE).flat_map(|block| block.instructions().collect_vec().into_iter().rev());
        let is_plain = |value: &Value| (value.is(Opcode::Load) || value.is(Opcode::Store)) && value.is_plain_access();
        let read = |value: Value| value.is(Opcode::Load).then(|| (value.operand(0), value.ty()));
        let wanted = read(origins[0]);
        wanted.is_some()
            && before.take_while(|value| !value.touches_memory() || is_plain(value)).any(|value| read(value) == wanted)
    }
}

/// The loads ahead of the loop that the addresses of `accesses` are made from.
fn loaded_ahead(graph: &Graph, accesses: &[NodeId]) -> Vec<NodeId> {
    let parts = graph.cone(accesses.iter().map(|&access| graph.arg(access, 0)), |_| true);
    parts.into_iter().filter(|&node| matches!(graph.op(node), Op::EntryLoad(_))).collect()
}

/// Whether the first iteration's store, if it is made, touches what `load` has read.
fn meet_at_first(graph: &mut Graph, region: &Region, store: NodeId, load: NodeId) -> Option<NodeId> {
    let mut first = region.carried.iter().map(|carried| (carried.phi, carried.start)).collect_vec();
    first.push((graph.make(Op::Iteration, Ty::I64, &[]), graph.index(0)));
    let written = Some(graph.substitute(graph.arg(store, 0), &first)).filter(|&address| graph.is_invariant(address))?;
    let [written, read] = [written, graph.arg(load, 0)].map(|address| graph.as_int(address));
    let (distance, size) = (graph.sub(written, read), stored_type(graph, store).bytes());
    let end = graph.add_constant(distance, size - 1);
    let meets = graph.compare_with(IntPredicate::ULT, end, size + graph.ty(load).bytes() - 1);
    // The address of a store that is skipped may be poison.
    Some(graph.freeze(meets))
}
