//! Puts a plan in the place of straight-line code.

use super::Emitter;
use crate::ir::{Goal, Graph, Plan};
use crate::llvm::{Block, Function, Value};
use crate::target::Target;

/// Runs a plan of one block where the last of `replaced` was. If it has a result, that is theirs.
pub fn emit_inline(function: Function, target: &Target, graph: &Graph, plan: &Plan, replaced: &[Value]) {
    let last = replaced[replaced.len() - 1];
    let mut emitter = Emitter::new(function, target, graph, true, last);
    let schedule = emitter.schedule(plan);
    emitter.builder.before(last);
    schedule.nodes[plan.order[0]].iter().for_each(|&node| emitter.node(node));
    plan.end(plan.order[0]).edges()[0].args.iter().for_each(|result| last.replace_with(emitter.values[result]));
    for &instruction in replaced {
        instruction.erase_with_operands();
    }
}

/// Runs a plan in place of the instructions from `first` to `last`, which stay as its fallback. Nothing after them uses
/// their values. Returns the block that follows.
pub fn emit_beside(
    function: Function,
    target: &Target,
    graph: &Graph,
    plan: &Plan,
    first: Value,
    last: Value,
) -> Block {
    let before = first.block().expect("an instruction");
    let (scalar, after) = (first.split_before(), last.next().expect("a terminator follows").split_before());
    let (entry, _) = Emitter::new(function, target, graph, true, last)
        .blocks(plan, scalar, |goal| if goal == Goal::Finish { after } else { scalar });
    before.redirect(scalar, entry);
    after
}

/// Runs a plan before the branch that ends `block`, which stays as its fallback. It finishes with a value for `phi`.
pub fn emit_shortcut(function: Function, target: &Target, graph: &Graph, plan: &Plan, block: Block, phi: Value) {
    let (branch, end) = (block.terminator(), phi.block().expect("an instruction"));
    let scalar = branch.split_before();
    let (entry, departures) = Emitter::new(function, target, graph, false, branch)
        .blocks(plan, scalar, |goal| if goal == Goal::Finish { end } else { scalar });
    for departure in departures.iter().filter(|departure| departure.goal == Goal::Finish) {
        phi.add_incoming(departure.from, departure.args[0]);
    }
    block.redirect(scalar, entry);
}
