//! Puts a plan into the words of a remark.

use super::Prepared;
use super::counted::{Body, Kind, Stage, Stages};
use crate::ir::{Graph, Intrinsic, NodeId, Op, Plan, Schedule};
use itertools::Itertools;

pub fn describe(graph: &Graph, prepared: &Prepared, body: &Body, stages: Stages, plan: &Plan) -> String {
    let stage = |stage: Stage| match (stage.kind, stages.main) {
        (Kind::Main, _) if !prepared.region.exits.is_empty() => format!("scans {} at a time", stage.lanes),
        (Kind::Main, _) => format!("main loop of {}", stage.lanes),
        (Kind::Once, Some(_)) => format!("masked remainder of {}", stage.lanes),
        (Kind::Masked | Kind::Close(_), Some(_)) => format!("masked remainder loop of {}", stage.lanes),
        (Kind::Once, None) => format!("one masked step of {}", stage.lanes),
        (Kind::Masked | Kind::Close(_), None) => format!("masked loop of {}", stage.lanes),
    };
    let shape = stages.main.into_iter().chain(stages.tail).map(stage).join(", ");
    let notes = prepared
        .notes
        .iter()
        .copied()
        .chain((body.lanes_each > 1).then_some("flat fields"))
        .chain(stages.close.map(|_| "short distance"));
    with_notes(shape, notes, graph, plan)
}

/// Adds the notes, and the names of the instructions in `plan` that a reader would look for.
pub fn with_notes<'a>(text: String, notes: impl Iterator<Item = &'a str>, graph: &Graph, plan: &Plan) -> String {
    use Intrinsic::*;
    let instruction = |node: &NodeId| {
        Some(match graph.op(*node) {
            Op::Load(_) if graph.ty(graph.arg(*node, 0)).is_vector() => "gather",
            Op::Store(_) if graph.ty(graph.arg(*node, 0)).is_vector() => "scatter",
            Op::Call(intrinsic) | Op::Effect(intrinsic, _) => match intrinsic {
                NeonLd2 | SveLd2 => "ld2",
                NeonLd3 | SveLd3 => "ld3",
                NeonLd4 | SveLd4 => "ld4",
                NeonLd2r | NeonLd3r | NeonLd4r => "replicating load",
                NeonLd3Lane => "single-lane load",
                NeonSt2 | SveSt2 => "st2",
                NeonSt3 | SveSt3 => "st3",
                NeonSt4 | SveSt4 => "st4",
                NeonUDot | NeonSDot | NeonUSDot | SveUDot | SveSDot | SveUSDot => "dot product",
                NeonTbl1 | NeonTbl2 | NeonTbl3 | NeonTbl4 | SveTbl => "tbl",
                NeonCmla0 | NeonCmla90 | NeonCmla270 => "fcmla",
                NeonCadd90 | NeonCadd270 => "fcadd",
                SveCompact => "compact",
                SveMatch => "match",
                _ => return None,
            },
            _ => return None,
        })
    };
    let schedule = Schedule::new(graph, plan);
    let notes = notes.chain(schedule.nodes.iter().flatten().filter_map(instruction)).unique().join(", ");
    if notes.is_empty() { text } else { format!("{text}; with {notes}") }
}
