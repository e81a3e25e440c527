//! Places a plan's nodes in its blocks: outside as many loops as their operands allow, and then as late as their users
//! allow. Pricing and emission both follow the schedule.

use super::{BlockId, Edge, End, Goal, Graph, Map, NodeId, Op, Plan, Set};

pub struct Schedule {
    /// The blocks that can be reached, in the plan's order.
    pub order: Vec<BlockId>,
    /// For each block, what it computes, in order.
    pub nodes: Vec<Vec<NodeId>>,
    /// For each block, the number of loops around it.
    pub depth: Vec<u32>,
    needed: Set<NodeId>,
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
        let mut schedule =
            Schedule { order: vec![], nodes: vec![vec![]; count], depth: vec![0; count], needed: Set::default() };
        let dominators = schedule.find_structure(plan);
        let roots = schedule.find_needed(graph, plan);
        let homes = schedule.place(graph, plan, &dominators, &roots);
        let mut anchored: Vec<_> = homes.keys().filter_map(|&node| Some((rank(graph, node)?, node))).collect();
        anchored.sort_unstable();
        let mut all: Vec<_> = homes.keys().copied().collect();
        all.sort_unstable();
        let mut done = Set::with_capacity_and_hasher(all.len(), Default::default());
        for node in anchored.into_iter().map(|(_, node)| node).chain(all) {
            schedule.append(graph, &homes, node, &mut done);
        }
        schedule
    }

    pub fn needs(&self, node: NodeId) -> bool {
        self.needed.contains(&node)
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
            if self.needed.insert(node) {
                waiting.extend(inputs(graph, node));
                for (arg, block) in incoming.remove(&node).unwrap_or_default() {
                    waiting.push(arg);
                    roots.push((arg, block));
                }
            }
        }
        roots
    }

    fn place(
        &self,
        graph: &Graph,
        plan: &Plan,
        tree: &Dominators,
        roots: &[(NodeId, BlockId)],
    ) -> Map<NodeId, BlockId> {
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
        let mut nodes: Vec<_> = self.needed.iter().copied().collect();
        nodes.sort_unstable();
        let mut earliest: Map<NodeId, BlockId> = Map::with_capacity_and_hasher(nodes.len(), Default::default());
        for &node in &nodes {
            let latest_operand =
                inputs(graph, node).iter().map(|arg| earliest[arg]).max_by_key(|&block| tree.position[block]);
            earliest.insert(node, fixed(node).or(latest_operand).unwrap_or(entry));
        }
        let mut homes: Map<NodeId, BlockId> = Map::with_capacity_and_hasher(nodes.len(), Default::default());
        let note_use = |homes: &mut Map<_, _>, node, block| {
            homes.entry(node).and_modify(|other| *other = tree.common(*other, block)).or_insert(block);
        };
        roots.iter().for_each(|&(node, block)| note_use(&mut homes, node, block));
        for &node in nodes.iter().rev() {
            let allowed = |&block: &BlockId| tree.position[block] >= tree.position[earliest[&node]];
            let choices = std::iter::successors(Some(homes[&node]), |&block| tree.parent[block]).take_while(allowed);
            let home =
                fixed(node).or(choices.min_by_key(|&block| self.depth[block])).expect("operands dominate their users");
            homes.insert(node, home);
            inputs(graph, node).iter().for_each(|&arg| note_use(&mut homes, arg, home));
        }
        homes.retain(|node, _| !params.contains_key(node));
        homes
    }

    fn append(&mut self, graph: &Graph, homes: &Map<NodeId, BlockId>, node: NodeId, done: &mut Set<NodeId>) {
        if done.insert(node) {
            for &arg in inputs(graph, node).iter().filter(|arg| homes.get(arg) == Some(&homes[&node])) {
                self.append(graph, homes, arg, done);
            }
            self.nodes[homes[&node]].push(node);
        }
    }
}

fn rank(graph: &Graph, node: NodeId) -> Option<u32> {
    graph.op(node).mem().map(|_| graph.mem(node).anchor.map_or(0, |anchor| anchor.rank))
}
