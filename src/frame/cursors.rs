//! Pointers that a loop of steps moves on by itself. They are hidden from LLVM, which would make several of each, or
//! add an offset for each register.

use super::steps::Frame;
use crate::analysis::Address;
use crate::ir::{Graph, NodeId};
use crate::widen::{Origin, State};
use itertools::Itertools;

/// The accesses that share a base and a stride.
#[derive(Clone, Copy)]
pub struct Stream {
    pub base: NodeId,
    pub stride: i64,
    /// Where the first of them starts, or going down, ends. From there the offsets are small, and suit `ldp`.
    offset: i64,
}

impl Frame<'_> {
    pub fn streams(&self, graph: &Graph) -> Vec<Stream> {
        let stream = |access| match Address::of(graph, access) {
            Address::Strided { base, stride, offset } if graph.is_invariant(base) => {
                Some(Stream { base, stride, offset: offset - stride.min(0) })
            }
            _ => None,
        };
        let streams = self.body.region.accesses().into_iter().filter_map(stream);
        streams.unique_by(|stream| (stream.base, stream.stride)).collect()
    }
}

/// The values that go around a loop of steps.
pub struct Cursors {
    streams: Vec<Stream>,
    pub counter: NodeId,
    pointers: Vec<NodeId>,
}

impl Cursors {
    pub fn new(graph: &mut Graph, streams: Vec<Stream>, iteration: NodeId, counter: NodeId) -> Cursors {
        let pointer = |stream: &Stream| {
            let start = graph.offset_by(stream.base, stream.offset);
            graph.offset(start, iteration, stream.stride)
        };
        Cursors { pointers: streams.iter().map(pointer).collect(), streams, counter }
    }

    pub fn args(&self, states: &[State]) -> Vec<NodeId> {
        [&[self.counter], &self.pointers[..], &states.concat()].concat()
    }

    /// Takes the parameters of a block that gets [`Cursors::args`].
    pub fn take(&mut self, graph: &mut Graph, params: &[NodeId], states: &mut [State]) {
        self.counter = params[0];
        self.pointers.iter_mut().zip(&params[1..]).for_each(|(pointer, &param)| *pointer = graph.hide(param));
        states.iter_mut().flatten().zip(&params[1 + self.pointers.len()..]).for_each(|(state, &param)| *state = param);
    }

    /// For a step that starts `first` lanes after `origin`.
    pub fn origin(&self, graph: &mut Graph, origin: &Origin, first: NodeId) -> Origin {
        let entry = |(stream, &pointer): (&Stream, &NodeId)| {
            ((stream.base, stream.stride), (graph.offset_by(pointer, -stream.offset), first))
        };
        let own = self.streams.iter().zip(&self.pointers).map(entry);
        Origin { iteration: origin.iteration, pointers: origin.pointers.clone().into_iter().chain(own).collect() }
    }

    pub fn advance(&mut self, graph: &mut Graph, lanes: NodeId, counter: NodeId) {
        self.counter = counter;
        for (stream, pointer) in self.streams.iter().zip(&mut self.pointers) {
            *pointer = graph.offset(*pointer, lanes, stream.stride);
        }
    }
}
