use super::{Wide, Widener, memory::LaneMap};
use crate::ir::NodeId;
impl Widener<'_, '_> {
    pub(super) fn permuted_value(&mut self, _: NodeId) -> Option<Wide> {
        None
    }
    pub(super) fn store_permuted(&mut self, _: &LaneMap) -> Option<()> {
        None
    }
}
