//! The numbers of lanes, and the layouts, that are worth pricing.

use super::stages::Chooser;
use crate::analysis::{Address, is_store, stored_type};
use crate::ir::{Graph, Lanes, NodeId, Op, Ty};
use crate::target::REGISTER_BITS;
use crate::widen::Layout;
use itertools::{Itertools, iproduct};

impl Chooser<'_> {
    /// The bits of the narrowest and of the widest values.
    pub fn widths(&self, graph: &Graph) -> (u32, u32) {
        let region = &self.frame.body.region;
        let width = |node: NodeId| match graph.op(node) {
            Op::Store(_) => Some(stored_type(graph, node).bits()),
            Op::Iteration | Op::Term(_) | Op::Tally(_) => None,
            _ => Some(graph.bits(node)).filter(|&bits| {
                bits >= 8 && graph.varies(node) && (graph.ty(node) != Ty::PTR || graph.op(node).mem().is_some())
            }),
        };
        graph.variant_cone(region.work()).into_iter().filter_map(width).minmax().into_option().unwrap_or((32, 32))
    }

    /// The lane counts to try, from one register of the widest values to several of the narrowest.
    fn sizes(&self, graph: &Graph) -> Vec<u32> {
        let (region, (narrowest, widest)) = (&self.frame.body.region, self.widths(graph));
        // An inner loop waits for its own results, unless it has enough vectors under way.
        // A search has few steps to spread its tests over.
        let is_wide_search = !region.exits.is_empty() && narrowest == 64;
        let registers = if region.inner_loops().is_empty() && !is_wide_search { 4 } else { 8 };
        let (least, most) = (
            (REGISTER_BITS / widest).max(2),
            (registers * REGISTER_BITS / narrowest).min(16 * REGISTER_BITS / widest).max(4),
        );
        // A step holds whole iterations, and a short dependence may leave part of a register empty.
        let each = self.frame.body.lanes_each;
        let allowed = self.frame.prepared.dependences.most_lanes.clamp(2, least.into()) as u32;
        let least = 1 << allowed.ilog2();
        let counts = std::iter::successors(Some(least * (each >> each.trailing_zeros())), |count| Some(2 * count))
            .filter(|count| count % each == 0);
        counts
            .enumerate()
            .take_while(|&(index, count)| index == 0 || count <= most + most / 2)
            .map(|(_, count)| count)
            .collect()
    }

    pub fn layouts(&self, graph: &Graph) -> Vec<Layout> {
        let interleaved = |stores: bool| {
            let strided = |&access: &NodeId| match Address::of(graph, access) {
                Address::Strided { stride, .. } => {
                    stride.abs() > stored_type(graph, access).bytes() && is_store(graph, access) == stores
                }
                _ => false,
            };
            match self.setting.options.permutes {
                _ if !self.frame.body.region.accesses().iter().any(strided) => &[false][..],
                None => &[false, true],
                Some(true) => &[true],
                Some(false) => &[false],
            }
        };
        iproduct!(interleaved(false), interleaved(true))
            .map(|(&permute_loads, &permute_stores)| Layout { permute_loads, permute_stores })
            .collect()
    }

    /// The sizes that the target, the options and the dependences allow.
    pub fn lane_choices(&self, graph: &Graph) -> Vec<Lanes> {
        let (target, each) = (self.setting.target, u64::from(self.frame.body.lanes_each));
        let kinds = [false, true]
            .into_iter()
            .filter(|&scalable| self.setting.options.allows(scalable) && (target.sve || !scalable));
        let sizes = iproduct!(kinds, self.sizes(graph)).map(|(scalable, count)| Lanes { count, scalable });
        sizes
            .filter(|&lanes| target.expected(lanes).div_ceil(each) <= self.frame.prepared.dependences.most_lanes)
            .collect()
    }
}
