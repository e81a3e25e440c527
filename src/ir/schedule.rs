//! Places a plan's nodes in its blocks: outside as many loops as their operands allow, and then as late as their users
//! allow. Pricing and emission both follow the schedule.

use super::{BlockId, Edge, End, Goal, Graph, Map, NodeId, Op, Plan};
use smallvec::SmallVec;

pub struct Schedule {
    /// The blocks that can be reached, in the plan's order.
    pub order: Vec<BlockId>,
    /// For each block, what it computes, in order.
    pub nodes: Vec<Vec<NodeId>>,
    /// For each block, the number of loops around it.
    pub depth: Vec<u32>,
    /// What is needed, each with its index in `places`.
    needed: Map<NodeId, usize>,
    /// Operands come before their users.
    places: Vec<Place>,
}

struct Place {
    node: NodeId,
    /// Indices in `Schedule::places`.
    inputs: SmallVec<[usize; 4]>,
    earliest: BlockId,
    /// Whether it has to stay in `earliest`.
    is_fixed: bool,
    home: Option<BlockId>,
    is_listed: bool,
}

struct Dominators {
    position: Vec<usize>,
    parent: Vec<Option<BlockId>>,
}

impl Dominators {
    fn common(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.position[a] > self.position[b] { &mut a } else { &mut b };
            *later = self.parent[*later].expect("the entry is the earliest");
        }
        a
    }
}

impl Plan {
    pub fn end(&self, block: BlockId) -> &End {
        self.blocks[block].end.as_ref().expect("every block is closed")
    }

    /// Whether the scalar code may have to finish what the plan has begun.
    pub fn resumes(&self) -> bool {
        self.order.iter().flat_map(|&block| self.end(block).edges()).any(|edge| edge.to == Goal::Resume)
    }

    /// The edges from `block` to other blocks of the plan.
    pub fn inner_edges(&self, block: BlockId) -> impl Iterator<Item = (BlockId, &Edge)> {
        self.end(block)
            .edges()
            .iter()
            .filter_map(|edge| if let Goal::Block(to) = edge.to { Some((to, edge)) } else { None })
    }
}

/// The operands that must be computed for `node`.
fn inputs(graph: &Graph, node: NodeId) -> &[NodeId] {
    if graph.at_hand(node).is_some() { &[] } else { graph.args(node) }
}

impl Schedule {
    pub fn new(graph: &Graph, plan: &Plan) -> Schedule {
        let count = plan.blocks.len();
        let (nodes, depth) = (vec![vec![]; count], vec![0; count]);
        let mut schedule = Schedule { order: vec![], nodes, depth, needed: Map::default(), places: vec![] };
        let dominators = schedule.find_structure(plan);
        let roots = schedule.find_needed(graph, plan);
        schedule.find_earliest(graph, plan, &dominators);
        schedule.find_homes(&dominators, &roots);
        let ranked = |(index, place): (usize, &Place)| Some((rank(graph, place.node)?, index));
        let mut anchored: Vec<_> = schedule.places.iter().enumerate().filter_map(ranked).collect();
        anchored.sort_unstable();
        for index in anchored.into_iter().map(|(_, index)| index).chain(0..schedule.places.len()) {
            schedule.append(index);
        }
        schedule
    }

    pub fn needs(&self, node: NodeId) -> bool {
        self.needed.contains_key(&node)
    }

    /// The block that computes `node`, or that has it as a parameter.
    pub fn home(&self, node: NodeId) -> Option<BlockId> {
        self.places[*self.needed.get(&node)?].home
    }

    /// The arguments of `edge` that something needs, each with its parameter's number.
    pub fn needed_args<'a>(&'a self, plan: &'a Plan, edge: &'a Edge) -> impl Iterator<Item = (usize, NodeId)> + 'a {
        let needed = move |index: usize| match edge.to {
            Goal::Block(to) => self.needs(plan.blocks[to].params[index]),
            _ => true,
        };
        edge.args.iter().copied().enumerate().filter(move |&(index, _)| needed(index))
    }

    fn find_structure(&mut self, plan: &Plan) -> Dominators {
        let mut tree =
            Dominators { position: vec![usize::MAX; plan.blocks.len()], parent: vec![None; plan.blocks.len()] };
        for &block in &plan.order {
            if block != plan.order[0] && tree.parent[block].is_none() {
                continue;
            }
            tree.position[block] = self.order.len();
            self.order.push(block);
            for (to, _) in plan.inner_edges(block) {
                match tree.position[to] {
                    usize::MAX => {
                        tree.parent[to] = Some(tree.parent[to].map_or(block, |other| tree.common(other, block)))
                    }
                    header => self.order[header..].iter().for_each(|&inside| self.depth[inside] += 1),
                }
            }
        }
        tree
    }

    /// Returns the uses by blocks rather than by nodes.
    fn find_needed(&mut self, graph: &Graph, plan: &Plan) -> Vec<(NodeId, BlockId)> {
        let mut incoming: Map<NodeId, Vec<(NodeId, BlockId)>> = Map::default();
        let mut roots = Vec::new();
        for &block in &self.order {
            roots.extend(plan.blocks[block].effects.iter().map(|&effect| (effect, block)));
            if let End::Branch { condition, .. } = *plan.end(block) {
                roots.push((condition, block));
            }
            for edge in plan.end(block).edges() {
                for (index, &arg) in edge.args.iter().enumerate() {
                    match edge.to {
                        Goal::Block(to) => {
                            incoming.entry(plan.blocks[to].params[index]).or_default().push((arg, block))
                        }
                        _ => roots.push((arg, block)),
                    }
                }
            }
        }
        let mut waiting: Vec<_> = roots.iter().map(|&(node, _)| node).collect();
        while let Some(node) = waiting.pop() {
            if self.needed.insert(node, 0).is_none() {
                waiting.extend(inputs(graph, node));
                let is_param = matches!(graph.op(node), Op::Phi(_));
                for (arg, block) in is_param.then(|| incoming.remove(&node)).flatten().unwrap_or_default() {
                    waiting.push(arg);
                    roots.push((arg, block));
                }
            }
        }
        roots
    }

    fn find_earliest(&mut self, graph: &Graph, plan: &Plan, tree: &Dominators) {
        let entry = plan.order[0];
        let params: Map<_, _> = self
            .order
            .iter()
            .flat_map(|&block| plan.blocks[block].params.iter().map(move |&param| (param, block)))
            .collect();
        let fixed = |node| match graph.op(node) {
            Op::Phi(_) => Some(*params.get(&node).expect("a plan uses only its own parameters")),
            Op::EntryLoad(_) => Some(entry),
            op => op.mem().map(|_| graph.mem(node).anchor.expect("a plan uses only its own accesses").block),
        };
        let mut nodes: Vec<_> = self.needed.keys().copied().collect();
        nodes.sort_unstable();
        self.places.reserve(nodes.len());
        for node in nodes {
            let inputs: SmallVec<_> = inputs(graph, node).iter().map(|arg| self.needed[arg]).collect();
            let latest_operand =
                inputs.iter().map(|&input: &usize| self.places[input].earliest).max_by_key(|&at| tree.position[at]);
            let fixed = fixed(node);
            let earliest = fixed.or(latest_operand).unwrap_or(entry);
            // No block computes its parameters.
            let is_listed = matches!(graph.op(node), Op::Phi(_));
            self.needed.insert(node, self.places.len());
            self.places.push(Place { node, inputs, earliest, is_fixed: fixed.is_some(), home: None, is_listed });
        }
    }

    fn find_homes(&mut self, tree: &Dominators, roots: &[(NodeId, BlockId)]) {
        let note_use =
            |place: &mut Place, block| place.home = Some(place.home.map_or(block, |other| tree.common(other, block)));
        roots.iter().for_each(|&(node, block)| note_use(&mut self.places[self.needed[&node]], block));
        let mut waiting = &mut self.places[..];
        while let Some((place, earlier)) = waiting.split_last_mut() {
            let allowed = |&block: &BlockId| tree.position[block] >= tree.position[place.earliest];
            let choices = std::iter::successors(place.home, |&block| tree.parent[block]).take_while(allowed);
            let home = match place.is_fixed {
                true => place.earliest,
                false => choices.min_by_key(|&block| self.depth[block]).expect("operands dominate their users"),
            };
            place.home = Some(home);
            place.inputs.iter().for_each(|&input| note_use(&mut earlier[input], home));
            waiting = earlier;
        }
    }

    fn append(&mut self, index: usize) {
        let place = &mut self.places[index];
        if !std::mem::replace(&mut place.is_listed, true) {
            let (node, home) = (place.node, place.home);
            for input in std::mem::take(&mut place.inputs) {
                if self.places[input].home == home {
                    self.append(input);
                }
            }
            self.nodes[home.expect("what is needed has a user")].push(node);
        }
    }
}

fn rank(graph: &Graph, node: NodeId) -> Option<u32> {
    graph.op(node).mem().map(|_| graph.mem(node).anchor.map_or(0, |anchor| anchor.rank))
}
