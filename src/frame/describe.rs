//! Puts a plan into the words of a remark.

use super::counted::Stages;
use super::steps::{Frame, Kind, Stage};
use crate::ir::{Graph, Intrinsic, Lanes, NodeId, Op, Plan, Schedule};
use itertools::Itertools;

pub fn describe(graph: &Graph, frame: &Frame, stages: Stages, plan: &Plan) -> String {
    let Frame { target, prepared, body } = frame;
    let lanes = |stage: Stage| match stage.lanes {
        lanes if target.avx512 => format!("{} AVX-512 lanes", target.expected(lanes)),
        Lanes { count, scalable: true } => format!("{count} x vscale SVE lanes"),
        Lanes { count, scalable: false } => format!("{count} NEON lanes"),
    };
    let stage = |stage: Stage| match (stage.kind, stages.main) {
        (Kind::Main, _) if !prepared.region.exits.is_empty() => format!("scans {} at a time", lanes(stage)),
        (Kind::Main, _) => format!("main loop of {}", lanes(stage)),
        (Kind::Once, Some(_)) => format!("masked remainder of {}", lanes(stage)),
        (Kind::Masked | Kind::Close(_), Some(_)) => format!("masked remainder loop of {}", lanes(stage)),
        (Kind::Once, None) => format!("one masked step of {}", lanes(stage)),
        (Kind::Masked | Kind::Close(_), None) => format!("masked loop of {}", lanes(stage)),
    };
    let shape = stages.main.into_iter().chain(stages.tail).map(stage).join(", ");
    let notes = prepared
        .notes
        .iter()
        .copied()
        .chain((body.lanes_each > 1).then_some("flat fields"))
        .chain(stages.close.map(|_| "short distance"))
        .chain((stages.most_scalar > 0).then_some("scalar short runs"));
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
