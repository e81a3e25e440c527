//! Turns several matching scalar computations into one lane's work.

mod matching;
mod reroll;

pub use reroll::reroll;
