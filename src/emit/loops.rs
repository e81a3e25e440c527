//! Joins a plan to the scalar loop that it replaces or runs ahead of.

use super::{Emitter, FINISHED};
use crate::ir::{Goal, Graph, Plan};
use crate::llvm::{Block, Function, Loop, Value};

pub struct LoopSite<'a> {
    /// In canonical form.
    pub of: Loop,
    /// The loops inside it.
    pub inner: Vec<Loop>,
    /// Whether the plan starts after each scalar iteration, rather than before the first.
    pub on_backedge: bool,
    /// The values that the region's results replace.
    pub live_outs: &'a [Value],
    /// The block that the plan finishes to, with one result for each phi, if that is not the latch's exit.
    pub merge: Option<Block>,
    pub scoped: bool,
    /// Whether the scalar loop may still be hot, and is worth unrolling.
    pub scalar_matters: bool,
}

/// If the plan never goes back to the scalar loop, that is left unreachable.
pub fn emit_loop(function: Function, graph: &Graph, plan: &Plan, site: &LoopSite) {
    let (of, header, latch) = (site.of, site.of.header(), site.of.latch().expect("canonical"));
    let from = if site.on_backedge { latch } else { of.entering() };
    let mut emitter = Emitter::new(function, graph, site.scoped, latch.terminator());
    let [finish, resume] = ["lanewise.finish", "lanewise.scalar"].map(|name| emitter.builder.new_block(header, name));
    let (entry, departures) = emitter.blocks(plan, finish, |goal| if goal == Goal::Finish { finish } else { resume });
    let (finishing, resuming): (Vec<_>, Vec<_>) =
        departures.into_iter().partition(|departure| departure.goal == Goal::Finish);

    from.redirect(header, entry);
    for (index, phi) in header.phis().enumerate() {
        let (position, (_, unchanged)) =
            phi.incoming().enumerate().find(|&(_, (block, _))| block == from).expect("a predecessor");
        let values =
            resuming.iter().map(|departure| (departure.from, departure.args.get(index).copied().unwrap_or(unchanged)));
        phi.set_operand(position as u32, emitter.merge(resume, phi, values));
    }
    header.rename_predecessor(from, resume);
    emitter.builder.at_end(resume);
    let into_header = emitter.builder.jump(header);
    let properties = &FINISHED[..if site.scalar_matters { 2 } else { 3 }];
    emitter.builder.tag_loop(
        if site.on_backedge { into_header } else { latch.terminator() },
        latch.terminator(),
        properties,
        false,
    );

    for latch in site.inner.iter().filter_map(|inner| inner.latch()).filter(|_| !site.scalar_matters) {
        emitter.builder.tag_loop(latch.terminator(), latch.terminator(), &FINISHED, false);
    }

    // Without a finishing edge, the block is unreachable and may jump anywhere.
    let exit = site.merge.or(latch.successors().find(|&to| !of.contains(to))).filter(|_| !finishing.is_empty());
    let values = |index: usize| finishing.iter().map(move |departure| (departure.from, departure.args[index]));
    for (index, phi) in exit.iter().flat_map(|exit| exit.phis()).enumerate() {
        let from_latch = phi.incoming_from(latch).filter(|_| site.merge.is_none());
        let result =
            from_latch.map_or(Some(index), |value| site.live_outs.iter().position(|&live_out| live_out == value));
        phi.add_incoming(
            finish,
            result.map(|index| emitter.merge(finish, phi, values(index))).or(from_latch).expect("one of the two"),
        );
    }
    emitter.builder.at_end(finish);
    emitter.builder.jump(exit.unwrap_or(finish));
}
