//! What operations take from a core.

use crate::target::Target;
use std::ops::{Add, AddAssign, Mul};

#[derive(Clone, Copy)]
pub enum Pipe {
    Integer,
    Multiply,
    Load,
    SveLoad,
    Store,
    Neon,
    Sve,
    /// The halves of the vector pipes that shift, that multiply or convert, and that look up or store.
    Shift,
    Product,
    Table,
    /// The one vector pipe that divides, and compares into predicates.
    First,
    /// Also moves integers into vectors.
    Predicate,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub instructions: f32,
    pub latency: f32,
    pipes: [f32; 12],
}

impl Usage {
    pub const FREE: Usage = Usage { instructions: 0.0, latency: 0.0, pipes: [0.0; 12] };
    pub const BRANCH: Usage = Usage { instructions: 0.5, ..Usage::FREE };
    pub const SPILL: Usage = Usage { instructions: 1.5, ..Usage::FREE }.busy(Pipe::Load, 1.0).busy(Pipe::Store, 0.5);

    pub const fn one(pipe: Pipe, latency: f32) -> Usage {
        Usage { instructions: 1.0, latency, ..Usage::FREE }.busy(pipe, 1.0)
    }

    pub const fn busy(mut self, pipe: Pipe, slots: f32) -> Usage {
        self.pipes[pipe as usize] += slots;
        self
    }

    pub fn taking(self, latency: f32) -> Usage {
        Usage { latency, ..self }
    }

    /// Also keeps the core from dispatching this many other instructions.
    pub fn stalling(self, instructions: f32) -> Usage {
        Usage { instructions: self.instructions + instructions, ..self }
    }

    /// When nothing waits for a result.
    pub fn cycles(&self, target: &Target) -> f32 {
        let core = &target.core;
        let [integer, multiply, load, sve_load, store, neon, sve, shift, product, table, first, predicate] = self.pipes;
        // Wide SVE pipes are pairs of NEON's.
        let (vector, narrow) = (neon / core.neon + sve / core.sve, if sve > neon { core.sve } else { core.neon } / 2.0);
        let bounds = [
            self.instructions / core.dispatch,
            integer / core.integer,
            multiply / 2.0,
            store / 2.0,
            first + if first > 0.0 { 0.1 * (sve + neon - first).max(0.0) } else { 0.0 },
            predicate / core.predicates,
        ];
        let loads = load / core.loads + sve_load / core.sve_loads;
        // Work that any pipe can do is rarely spread perfectly around work that only some can.
        let shared = vector + 0.15 * (shift + product + table + first) / core.neon;
        let busiest = bounds
            .into_iter()
            .chain([loads, shared, shift / narrow, (product + first) / narrow, table / 2.0])
            .fold(0.0, f32::max);
        0.9 * busiest + 0.1 * bounds[0]
    }
}

/// One after the other.
impl Add for Usage {
    type Output = Usage;

    fn add(self, other: Usage) -> Usage {
        let pipes = std::array::from_fn(|pipe| self.pipes[pipe] + other.pipes[pipe]);
        Usage { instructions: self.instructions + other.instructions, latency: self.latency + other.latency, pipes }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Usage) {
        *self = *self + other;
    }
}

/// Side by side.
impl Mul<f32> for Usage {
    type Output = Usage;

    fn mul(self, times: f32) -> Usage {
        Usage {
            instructions: self.instructions * times,
            latency: self.latency,
            pipes: self.pipes.map(|slots| slots * times),
        }
    }
}
