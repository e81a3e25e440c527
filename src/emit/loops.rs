//! Joins a plan to the scalar loop that it replaces or runs ahead of.

use super::{Emitter, FINISHED};
use crate::ir::{Goal, Graph, Plan};
use crate::llvm::{Block, Function, Loop, Value};
use crate::target::Target;
use itertools::Itertools;

pub struct LoopSite<'a> {
    /// In canonical form.
    pub of: Loop,
    /// The loops inside it.
    pub inner: Vec<Loop>,
    /// Whether the plan starts before each scalar iteration, rather than only before the first.
    pub at_header: bool,
    /// The values that the region's results replace.
    pub live_outs: &'a [Value],
    /// The block that the plan finishes to, with one result for each phi, if that is not the latch's exit.
    pub merge: Option<Block>,
    pub scoped: bool,
    /// Whether the scalar loop may still be hot, and is worth unrolling.
    pub scalar_matters: bool,
}

impl Emitter<'_> {
    /// Gives the loop a new header that only jumps to the old one. The plan reads its phis in place of the old ones.
    fn copy_header(&mut self, of: Loop, before: Block) -> Block {
        let (header, entering, latch) = (of.header(), of.entering(), of.latch().expect("canonical"));
        let top = self.builder.new_block(before, "lanewise.top");
        for phi in header.phis() {
            let copy = self.merge(top, phi, phi.incoming());
            phi.incoming().positions(|(from, _)| from == entering).for_each(|way| phi.set_operand(way as u32, copy));
            self.renamed.insert(phi, copy);
        }
        self.builder.at_end(top);
        self.builder.jump(header);
        latch.successors().filter(|&to| to == header).for_each(|_| header.forget_predecessor(latch));
        [entering, latch].iter().for_each(|from| from.redirect(header, top));
        header.rename_predecessor(entering, top);
        top
    }
}

/// If the plan never goes back to the scalar loop, that is left unreachable.
pub fn emit_loop(function: Function, target: &Target, graph: &Graph, plan: &Plan, site: &LoopSite) {
    let (of, header, latch) = (site.of, site.of.header(), site.of.latch().expect("canonical"));
    let mut emitter = Emitter::new(function, target, graph, site.scoped, latch.terminator());
    let [finish, resume] = ["lanewise.finish", "lanewise.scalar"].map(|name| emitter.builder.new_block(header, name));
    let from = if site.at_header { emitter.copy_header(of, finish) } else { of.entering() };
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
    emitter.builder.jump(header);
    let properties = &FINISHED[..if site.scalar_matters { 2 } else { 3 }];
    emitter.builder.tag_loop(latch.terminator(), latch.terminator(), properties, false);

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
