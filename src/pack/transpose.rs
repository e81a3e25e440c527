//! Packs transforms that work on the rows of a block and then on its columns.
//!
//! Where the lanes of several bundles differ from each other in one way, as the outputs of a butterfly do, the bundles
//! are the rows of a square whose columns match. The columns are packed, and transposed in registers.

use super::bundles::Scalars;
use super::matching::{Matcher, pick};
use crate::ir::{Graph, NodeId};
use crate::pack::{Site, source_of};
use itertools::Itertools;

/// One before the two passes of a transform, one between them, and one after.
pub const MOST_TRANSPOSITIONS: u32 = 3;

/// Packs each bundle, with up to `turns` transpositions on the way from the loads.
pub fn pack_transposing(graph: &mut Graph, site: &Site, bundles: &[Vec<NodeId>], turns: u32) -> Option<Vec<NodeId>> {
    let mut matcher = Matcher::new(Scalars { site });
    matcher.unlike = (turns > 0).then(Vec::new);
    let packed: Vec<_> = bundles.iter().map(|bundle| matcher.pack(graph, bundle)).collect::<Option<_>>()?;
    let Some(mut unlike) = matcher.unlike.filter(|unlike| !unlike.is_empty()) else { return Some(packed) };

    let side = bundles[0].len();
    let shape = |row: &[NodeId]| {
        row.iter().map(|&node| (std::mem::discriminant(&graph.op(node)), graph.ty(node))).collect_vec()
    };
    let shapes: Vec<_> = unlike.iter().map(|(_, row)| shape(row)).unique().collect();
    let kind = |row: &[NodeId]| shapes.iter().position(|other| *other == shape(row));
    // In the order of their loads, the columns' lanes need no permute.
    unlike.sort_by_cached_key(|(_, row)| (kind(row), source_of(graph, row[0])));
    let (squares, rest): (Vec<_>, Vec<_>) = unlike
        .chunk_by(|(_, a), (_, b)| kind(a) == kind(b))
        .flat_map(|alike| alike.chunks(side))
        .partition(|square| square.len() == side);

    let column =
        |(square, lane): (&&[(NodeId, Vec<NodeId>)], usize)| square.iter().map(|row| row.1[lane]).collect_vec();
    let columns: Vec<_> = squares.iter().cartesian_product(0..side).map(column).collect();
    let columns = pack_transposing(graph, site, &columns, turns - 1)?;
    let mut values: Vec<_> = columns.chunks(side).flat_map(|square| transpose(graph, square)).collect();
    let (squares, rest) = (squares.concat(), rest.concat());
    values.extend(pack_transposing(graph, site, &rest.iter().map(|row| row.1.clone()).collect_vec(), 0)?);
    let replacements: Vec<_> = squares.iter().chain(&rest).map(|row| row.0).zip(values).collect();
    Some(packed.into_iter().map(|node| graph.substitute(node, &replacements)).collect())
}

/// Swaps ever larger blocks across the diagonal, each swap one `trn1` and one `trn2`.
fn transpose(graph: &mut Graph, square: &[NodeId]) -> Vec<NodeId> {
    let side = square.len();
    (0..side.ilog2()).map(|level| 1 << level).fold(square.to_vec(), |rows, bit| {
        let source = |row: usize, lane: usize| (rows[row & !bit | lane & bit], lane & !bit | row & bit);
        (0..side).map(|row| pick(graph, &(0..side).map(|lane| source(row, lane)).collect_vec())).collect()
    })
}
